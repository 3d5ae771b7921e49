// A debug picture: a frame enlarged, with the vertex normals as red lines.
#pragma once

#include "bake/performance.h"

namespace dotbake {

// `cel` is the act's first frame from that direction.
Image draw_normals(const Subject& subject, const Framing& framing, const Act& act,
                   const Performance& performance, double yaw_degrees, const Cel& cel);

}  // namespace dotbake
