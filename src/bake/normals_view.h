// A debug picture: a frame enlarged, with the vertex normals as red lines.
#pragma once

#include "bake/performance.h"

namespace dotbake {

// `cel` shows `stance`.
Image draw_normals(const Subject& subject, const Framing& framing, const Act& act,
                   const Stance& stance, const Cel& cel);

}  // namespace dotbake
