// The camera, and the fixed-point grid that vertices are rounded to.
#pragma once

#include <glm/glm.hpp>

#include "base/grid.h"

namespace dotbake {

// Samples are stored in blocks of four by four, whatever their number in a pixel.
constexpr int block_side = 4;
constexpr int sample_shift = 5;
constexpr int sample_units = 1 << sample_shift;  // Grid units from one sample to the next.
constexpr int depth_units_per_pixel = 1 << 17;
constexpr int depth_zero = 1 << 30;  // Keeps every depth positive, so that 0 can mean empty.

struct Lens {
    int samples = 4;       // Along each side of a pixel.
    float eye_pixels = 0;  // From a perspective eye to the plane of true scale. 0 is orthographic.
    Rect window;           // Nothing outside it is drawn.

    [[nodiscard]] int units_per_pixel() const { return samples * sample_units; }
    [[nodiscard]] bool perspective() const { return eye_pixels > 0; }
};

// From the world to the screen. At yaw 0 the model's +Z faces the viewer, and at 90 the right.
glm::mat4x3 view_matrix(double yaw_degrees, double pitch_degrees, double pixels_per_meter,
                        const glm::vec3& pivot);

}  // namespace dotbake
