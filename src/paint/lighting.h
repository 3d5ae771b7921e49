// Lights a point of the surface, in whichever style it has.
#pragma once

#include "paint/coat.h"
#include "paint/surface.h"
#include "scene/mesh.h"

namespace dotbake {

// The point that a pixel shows at a depth, with any perspective undone.
inline glm::vec3 point_at(glm::ivec2 pixel, float depth, float eye_pixels) {
    return {(glm::vec2(pixel) + 0.5F) * (eye_pixels > 0 ? 1 - depth / eye_pixels : 1), depth};
}

// The nearest depth toward the light, for shadows that the model casts on itself.
struct ShadowMap {
    glm::mat4x3 from_screen{1};
    float cells_per_pixel = 1;
    Grid<float> depths;
};

struct Lighting {
    const Stance* stance = nullptr;
    glm::vec3 light{0, 0, 1};    // x right, y up, z toward the viewer.
    glm::vec3 halfway{0, 0, 1};  // Where a normal must point to glint.
    float eye_pixels = 0;        // Of a perspective camera.
    const ShadowMap* shadows = nullptr;

    Lighting(const Stance& drawn, const glm::vec3& toward_light, float eye);
};

// Takes a patch with its ballot, bone, depth, colour and rough normal, and fills in the rest.
void light_patch(const Paintwork& paint, const Lighting& lighting, const SurfacePoint& point,
                 glm::ivec2 pixel, Patch& patch);

// The colour of a lit patch in any style but pixel, given its band and whether it shines.
Rgba classic_color(const Look& look, const Patch& patch, int band, bool shines);

// The colour of a lit patch of a smooth part, where the pixel style has no bands.
Rgba smooth_color(const Look& look, const Patch& patch);

}  // namespace dotbake
