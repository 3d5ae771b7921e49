// Parts and backgrounds that are not pixelated: they are drawn at full resolution, with soft edges.
#pragma once

#include "image/image.h"
#include "paint/coat.h"
#include "paint/surface.h"

namespace dotbake {

// Lays the smooth parts over or under the big pixels of `cel`, whichever is nearer. `depths` are
// those of the pixels before they were enlarged `scale` times. `background` may be empty.
void add_smooth_parts(const Paintwork& paint, const Surface& surface, const Grid<float>& depths,
                      int scale, const Image& background, Cel& cel);

// Fills the transparent pixels of `cel`, which has the background's rectangle.
void add_background(const Image& background, Cel& cel);

// `picture` scaled to cover `area`, and cut to it.
Image cover_with(Image picture, const Rect& area);

}  // namespace dotbake
