// The grid that a person can read: a block for each clip, with a row for each direction.
#pragma once

#include <span>
#include <vector>

#include "image/sheet.h"

namespace dotbake {

// Strips are numbered clip by clip. A clip stays on one page where it fits, and failing that each
// of its directions does.
std::vector<Page> lay_out_grid(std::span<const int> frames_of_clips, int directions,
                               glm::ivec2 cell_pixels, int page_pixels);

}  // namespace dotbake
