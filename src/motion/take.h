// A take is a clip as it is baked: its frames, whether it loops, and what became of its travel.
#pragma once

#include <string>
#include <vector>

#include "motion/pose.h"
#include "motion/root_motion.h"
#include "motion/schedule.h"
#include "recipe/settings.h"

namespace dotbake {

struct Take {
    const Clip* clip = nullptr;
    Stretch stretch;
    bool loop = false;
    bool travel_removed = false;
    Travel travel;
    std::vector<FrameTime> frames;
};

// `model_length` is the model's longest side at rest. `where` names the clip in errors, and its
// text, or failing that the clip's own name, may tell whether it loops.
Take plan_take(const Puppet& puppet, const Clip& clip, const ClipSettings& settings,
               float model_length, const Word& where);

struct PosedFrame {
    Pose pose;
    glm::vec3 removed_travel{0};
    std::vector<glm::mat4x3> watched;  // Where the nodes that were asked for are.
};

PosedFrame pose_frame(const Puppet& puppet, const Take& take, int frame,
                      std::span<const int> watched_nodes);

}  // namespace dotbake
