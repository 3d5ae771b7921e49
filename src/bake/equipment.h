// Equipment layers: the body alone, and for each item just the pixels that it changes when worn.
#pragma once

#include <span>
#include <vector>

#include "bake/animator.h"

namespace dotbake {

// For each frame, the body's cels and then each item's. Without layers, all is the body.
std::vector<FrameCels> draw_layers(Animator& animator, const Subject& subject, const Shoot& shoot);

}  // namespace dotbake
