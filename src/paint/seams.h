// Finds narrow, darker strokes in a texture that are too faint to have a base colour of their own,
// such as the seams between planks.
#pragma once

#include "paint/sketch.h"

namespace dotbake {

// Whether the dot is the darkest one across such a stroke.
bool is_seam(const Surface& surface, const Dot* dot, int stride);

}  // namespace dotbake
