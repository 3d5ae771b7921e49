// The room that a slot takes on a page.
#pragma once

#include <glm/glm.hpp>

#include "base/grid.h"

namespace dotbake {

// Layouts place boxes that hold a slot, what is extruded around it, and padding on two sides.
// The last padding may hang over the page's edge.
struct Spacing {
    int page_side = 0;
    int padding = 0;
    int extrude = 0;

    [[nodiscard]] int room() const { return page_side + padding; }
    [[nodiscard]] glm::ivec2 box_for(const Rect& source) const {
        return glm::ivec2(source.width(), source.height()) + 2 * extrude + padding;
    }
};

}  // namespace dotbake
