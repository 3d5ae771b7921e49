// The first pass: measures every pose, and settles the scale, the pivot and the cell.
#pragma once

#include <memory>
#include <span>

#include "bake/performance.h"
#include "bake/subject.h"

namespace dotbake {

using Subjects = std::span<const std::unique_ptr<Subject>>;

// The subjects are the variants of one recipe. They share the result, and the first one's size
// decides the scale.
Framing frame_subjects(Subjects subjects);

// The scale that --figure gives, or its default.
double figure_scale(const Subject& subject);

// Rounded to six digits, so that a recipe can repeat it exactly.
double tidy_scale(double pixels_per_meter);

}  // namespace dotbake
