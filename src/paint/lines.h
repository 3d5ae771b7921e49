// Finds the lines inside a figure. Each is drawn on one side of its edge only, so it stays one
// pixel wide.
#pragma once

#include "paint/sketch.h"

namespace dotbake {

// Marks the far side of every real step in depth. A line that was there before needs less of one.
void mark_inner_lines(const Paintwork& paint, const Surface& surface, Sketch& sketch);

// Whether the dot lies on the lit side of a sharp ridge.
bool is_crease(const Surface& surface, const Sketch& sketch, int index);

}  // namespace dotbake
