// What is known of a sheet before anything is drawn.
#pragma once

#include "bake/performance.h"
#include "image/sheet.h"

namespace dotbake {

// Its planes, and its strips with the timing of their frames. It has no pages yet.
Sheet plan_sheet(const Subject& subject, const Framing& framing, const std::vector<Flip>& flips);

}  // namespace dotbake
