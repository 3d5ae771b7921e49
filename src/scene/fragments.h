// What the rasterizer hands to the painter.
#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <vector>

#include "base/grid.h"

namespace dotbake {

// A whole pixel has this many votes, shared among its samples.
constexpr int pixel_votes = 16;

// A fragment is what one triangle shows of itself in one pixel, taken at the middle of its
// samples. Those of a pixel are neighbours, and pixels come row by row.
struct Fragments {
    Rect rect;
    int count = 0;
    std::vector<std::int32_t> pixel;  // Its index in `rect`.
    std::vector<std::int32_t> triangle;
    std::vector<std::int32_t> votes;
    std::vector<float> depth;  // In pixels toward the viewer.
    std::array<std::vector<float>, 2>
        slope;  // What depth gains with a pixel to the right, and down.
    std::array<std::vector<float>, 2> weights;  // Of the triangle's second and third corner.
    std::array<std::vector<float>, 3> normal;   // x right, y up, z toward the viewer.

    [[nodiscard]] glm::ivec2 position(int i) const {
        return {rect.left + pixel[i] % rect.width(), rect.top + pixel[i] / rect.width()};
    }
};

// What the painter tells the rasterizer about each triangle.
struct TriangleDetail {
    std::int8_t texture_level = 0;
    bool varied = false;  // Its colour changes, so it gives a fragment for each quarter pixel.
};

}  // namespace dotbake
