// Finds how a clip carries the model across the ground.
#pragma once

#include "motion/pose.h"

namespace dotbake {

// The stretch of a clip that is baked, in the file's seconds.
struct Stretch {
    double start = 0;
    double end = 0;

    [[nodiscard]] double length() const { return end - start; }
};

struct Travel {
    int carrier = -1;     // The topmost node that moves the whole body, or -1 if none does.
    bool sways = false;   // It also rises and falls, as hips do: not all its motion is travel.
    glm::vec3 origin{0};  // Where it starts.
    glm::vec3 total{0};   // From start to end, along the ground.
};

// `model_length` is the model's longest side, and sets what counts as moving.
Travel find_travel(const Puppet& puppet, const Clip& clip, const Stretch& stretch,
                   float model_length);

// How far the body has come in `pose`, which lies `progress` of the way through the stretch.
// In a loop, hips keep their sway and lose only their steady advance.
glm::vec3 travel_so_far(const Travel& travel, const NodePose& pose, double progress, bool loop);

}  // namespace dotbake
