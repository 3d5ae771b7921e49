// Data for gameplay: sockets, hit boxes, events, and the order of equipment layers.
#pragma once

#include <span>

#include "bake/performance.h"
#include "image/sheet.h"

namespace dotbake {

// Requires the strip's frames, and their stances as drawn.
void annotate(const Subject& subject, const Framing& framing, const Act& act,
              const Performance& performance, std::span<const Stance> stances, Strip& strip);

}  // namespace dotbake
