// Gives a primitive the normals that its file left out.
#pragma once

#include "scene/model.h"

namespace dotbake {

// Brings normals to unit length, and mends any of zero length from the faces around them.
// Triangles with no normals at all are shaded flat, as glTF asks, which unshares their vertices.
void complete_normals(Primitive& primitive);

}  // namespace dotbake
