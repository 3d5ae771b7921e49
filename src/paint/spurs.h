// Removes single pixels that stick out of a smooth silhouette.
#pragma once

#include "paint/sketch.h"

namespace dotbake {

void trim_spurs(const Paintwork& paint, Sketch& sketch);

}  // namespace dotbake
