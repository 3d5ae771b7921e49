// Settles a subject's colour scheme from its recipe.
#pragma once

#include <vector>

#include "bake/subject.h"

namespace dotbake {

// Gives the subject its base colours, ramps and palette.
void choose_colors(Subject& subject);

// A palette for several subjects at once, of the size that the first one's recipe asks for.
Palette shared_palette(std::span<const std::unique_ptr<Subject>> subjects);

}  // namespace dotbake
