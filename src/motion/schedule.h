// Decides which moments of a clip become frames, and how long each is shown.
#pragma once

#include <string>
#include <vector>

#include "motion/root_motion.h"
#include "recipe/settings.h"

namespace dotbake {

struct FrameTime {
    double clip_seconds = 0;  // Where the clip is sampled.
    int duration_ms = 0;      // How long the frame stays on screen.
};

struct Playback {
    Stretch stretch;
    bool loop = false;
    double missing_seconds = 0;  // By which a loop's last key stops short of its first.
    double lead_in_seconds = 0;  // Before the first key, where that is later than zero.
};

// The durations add up to the clip's length, rounded to a millisecond. `where` names the clip in
// errors.
std::vector<FrameTime> schedule_frames(const Playback& playback, const ClipSettings& settings,
                                       const Word& where);

}  // namespace dotbake
