// Godot 3: a SpriteFrames resource, and a scene of one AnimatedSprite that uses it.
#include <fmt/format.h>

#include "base/text.h"
#include "export/engine_files.h"
#include "export/godot_parts.h"
#include "export/placements.h"

namespace dotbake {
namespace {

// Frames have no durations of their own, so a held one is listed again.
std::string clip_entry(const GodotClip& clip) {
    std::vector<std::string> frames;
    for (std::size_t i = 0; i < clip.textures.size(); ++i) {
        frames.insert(frames.end(), clip.beats.of_frame[i],
                      fmt::format("SubResource( {} )", clip.textures[i] + 1));
    }
    return fmt::format(
        "{{\n\"frames\": [ {} ],\n\"loop\": {},\n\"name\": {},\n\"speed\": {:.4f}\n}}",
        fmt::join(frames, ", "), clip.loop, clip.quoted_name, clip.beats.per_second);
}

std::string resource(const Sheet& sheet, const Plane& plane, const GodotFrames& frames) {
    std::string text = "[gd_resource type=\"SpriteFrames\" format=2]\n\n";
    for (std::size_t page = 0; page < sheet.pages.size(); ++page) {
        text += fmt::format("[ext_resource path={} type=\"Texture\" id={}]\n",
                            quoted_string(png_name(sheet.pages[page], plane)), page + 1);
    }
    // Filtering belongs to the texture here. Flags set after `atlas` pass on to the page.
    for (std::size_t i = 0; i < frames.textures.size(); ++i) {
        text += fmt::format(
            "\n[sub_resource type=\"AtlasTexture\" id={}]\natlas = ExtResource( {} )\nflags = "
            "0\n{}",
            i + 1, frames.textures[i].page + 1, frames.textures[i].geometry);
    }
    std::vector<std::string> clips;
    for (const GodotClip& clip : frames.clips) clips.push_back(clip_entry(clip));
    return text + fmt::format("\n[resource]\nanimations = [ {} ]\n", fmt::join(clips, ", "));
}

}  // namespace

void write_godot3(const Sheet& sheet, const WriteFile& write) {
    const GodotFrames frames = godot_frames(sheet);
    for (const Plane& plane : color_planes(sheet)) {
        const std::string stem = sheet.name + ".godot3" + plane.suffix();
        write(stem + ".tres", resource(sheet, plane, frames));
        write(stem + ".tscn", fmt::format(R"([gd_scene format=2]

[ext_resource path={} type="SpriteFrames" id=1]

[node name={} type="AnimatedSprite"]
frames = ExtResource( 1 )
animation = {}
{})",
                                          quoted_string(stem + ".tres"),
                                          godot_node_name(sheet.name + plane.suffix()),
                                          frames.clips[0].quoted_name, godot_pivot(sheet)));
    }
}

}  // namespace dotbake
