// The second pass: draws a subject page by page, and writes each page while the next is drawn.
#pragma once

#include "bake/performance.h"
#include "dotbake/dotbake.h"
#include "image/sheet.h"

namespace dotbake {

// `flips` are the directions that were left out because the game mirrors them.
Report bake_subject(Subject& subject, const Framing& framing, const std::vector<Flip>& flips,
                    const Job& job, const WriteFile& write);

}  // namespace dotbake
