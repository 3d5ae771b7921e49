// Reduces many colours to a few, keeping small ones that stand apart.
#pragma once

#include <vector>

#include "base/color.h"

namespace dotbake {

struct WeightedColor {
    Oklab color{0};
    float weight = 0;
};

struct Reduction {
    int most = 0;
    float least_apart = 0;  // Colours closer than this merge even when there is room.
    Oklab emphasis{1};      // Scales each axis before distances are taken.
};

// The result is ordered by falling weight, and its weights add up to one.
std::vector<WeightedColor> reduce_colors(std::vector<WeightedColor> colors,
                                         const Reduction& reduction);

// OKLab spreads near-blacks far wider than they look on a screen. This gathers them.
inline Oklab as_seen(const Oklab& color) {
    constexpr float knee = 0.3F;
    return {color.x < knee ? knee - (knee - color.x) * 0.4F : color.x, color.y, color.z};
}

inline float squared_distance(const Oklab& a, const Oklab& b, const Oklab& emphasis = Oklab(1)) {
    const Oklab apart = (as_seen(a) - as_seen(b)) * emphasis;
    return glm::dot(apart, apart);
}

}  // namespace dotbake
