// What the array and the hash shape of the JSON have in common.
#pragma once

#include <string>
#include <vector>

#include "image/sheet.h"

namespace dotbake {

// The items of a list or object, one a line.
std::string json_lines(const std::vector<std::string>& items);

// The members that describe each frame of a page, without braces or a name.
std::vector<std::string> frame_members(const Sheet& sheet, const Page& page);

// An entry of Phaser's `anims`, for frames of the strip from `first_frame` on.
std::string phaser_animation(const std::string& key, const std::string& texture, const Strip& strip,
                             int first_frame, const std::vector<std::string>& quoted_frames);

// The members of `meta`.
std::string meta_members(const Sheet& sheet, std::size_t page, const Plane& plane);

std::string flips_json(const Sheet& sheet);

}  // namespace dotbake
