// Lets the samples of each pixel vote for a form and a base colour. Colours are never averaged;
// the light is, over the samples that agree.
#pragma once

#include <span>

#include "paint/lighting.h"
#include "paint/surface.h"
#include "scene/fragments.h"

namespace dotbake {

// Empties the surface, and makes room for `pixels` and the border.
void reset_surface(Surface& surface, const Rect& pixels);

// Adds one tile's fragments. Those outside the surface's pixels are dropped.
void count_votes(const Paintwork& paint, const Lighting& lighting, const Fragments& fragments,
                 Surface& surface);

// Adds surfaces that were counted apart, and that do not overlap. Each is freed in turn.
void join_surfaces(std::span<Surface> tiles, Surface& surface);

// Tints what lies behind glass, and lets the glass itself show where nothing does. Both surfaces
// have the same rectangle.
void glaze(const Surface& glass, Surface& surface);

}  // namespace dotbake
