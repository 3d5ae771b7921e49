// The grid that a person can read: a block for each clip, with a row for each direction.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "image/sheet.h"
#include "sheet/spacing.h"

namespace dotbake {

struct GridRequest {
    std::span<const int> frames_of_strips;  // Clip by clip.
    int first_strip = 0;
    int directions = 1;
    Rect cell;
    std::optional<int> columns;  // Unset, the page comes out about square.
};

// A clip stays on one page where it fits, and failing that each of its directions does.
std::vector<Page> lay_out_grid(const GridRequest& request, const Spacing& spacing);

}  // namespace dotbake
