// What the two dialects of Godot's SpriteFrames have in common.
#pragma once

#include <string>
#include <vector>

#include "export/beats.h"
#include "image/sheet.h"

namespace dotbake {

struct GodotTexture {
    int page = 0;
    std::string geometry;  // An AtlasTexture's `region` and `margin` lines.
};

struct GodotClip {
    std::string quoted_name;
    bool loop = false;
    Beats beats;
    std::vector<int> textures;  // For each frame, an index into all textures.
};

struct GodotFrames {
    std::vector<GodotTexture> textures;  // Frames that are stored once share one.
    std::vector<GodotClip> clips;
};

GodotFrames godot_frames(const Sheet& sheet);

// The lines that put a node's origin on the pivot.
std::string godot_pivot(const Sheet& sheet);

// Quoted, and without the characters that node paths reserve.
std::string godot_node_name(std::string name);

}  // namespace dotbake
