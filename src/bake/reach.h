// How far each clip reaches across the screen.
#pragma once

#include <vector>

#include "bake/framing.h"

namespace dotbake {

// One act from one direction.
struct Reach {
    const Subject* subject = nullptr;
    const Act* act = nullptr;
    double yaw_degrees = 0;
    Box bounds;  // Of the true poses, in pixels at the scale that they were measured at.
};

// `skew` is applied to the screen before the bounds are taken.
std::vector<Reach> measure_reaches(Subjects subjects, const Framing& framing,
                                   const glm::mat3& skew = glm::mat3(1));

// The pixels that each reach can cover, outline included, when its bounds are multiplied by
// `zoom`. With `snapped`, the framing has that scale, and the results that lie at the edge of
// them all are those of the poses as they will be drawn.
std::vector<Rect> reach_pixels(const std::vector<Reach>& reaches, const Framing& framing,
                               double zoom, bool snapped);

Rect enclosing(const std::vector<Rect>& rects);

}  // namespace dotbake
