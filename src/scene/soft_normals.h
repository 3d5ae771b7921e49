// Soft normals: foliage made of flat cards is lit as the ball or the lawn that it stands for.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scene/model.h"

namespace dotbake {

struct Softening {
    enum class Target { up, point, bounds, clumps };

    Target target = Target::bounds;
    glm::vec3 vector{0};  // For `up` the direction, for `point` the centre, in the part's space.
    float blend = 1;
};

// New normals for each of a part's primitives. The part's bounds and clumps span all of them.
std::vector<std::vector<glm::vec3>> soft_normals(std::span<const Primitive* const> part,
                                                 const Softening& softening);

}  // namespace dotbake
