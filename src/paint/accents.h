// Small dark marks, such as eyes, carry a face. Each is drawn as a plain rectangle of its size,
// so that it keeps its expression wherever it falls between pixels.
#pragma once

#include "paint/coat.h"
#include "paint/surface.h"

namespace dotbake {

// Overrules the picks in and around each such mark.
void stamp_accents(const Paintwork& paint, Surface& surface);

}  // namespace dotbake
