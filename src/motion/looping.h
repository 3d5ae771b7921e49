// Tells clips that loop from clips that play once.
#pragma once

#include <optional>
#include <string_view>

#include "motion/pose.h"
#include "motion/root_motion.h"

namespace dotbake {

// True for names such as Walk, false for names such as Attack, and nothing for the rest.
std::optional<bool> loops_by_name(std::string_view name);

struct Seam {
    bool closes = false;  // The end is within about a tenth of a second's motion of the start.
    double missing_seconds = 0;  // The time that the motion would take to cross that gap.
};

// Compares the end of the stretch with its start, leaving out a steady advance of `travel`.
Seam measure_seam(const Puppet& puppet, const Clip& clip, const Stretch& stretch,
                  const glm::vec3& travel, float model_length);

}  // namespace dotbake
