// A strip's timing for engines that play at one rate, and hold a frame by repeating it.
#pragma once

#include <vector>

#include "image/sheet.h"

namespace dotbake {

struct Beats {
    double per_second = 0;
    std::vector<int> of_frame;  // Each at least 1.
    int total = 0;
};

// The slowest rate at which every frame starts within a millisecond of its time.
Beats count_beats(const Strip& strip);

}  // namespace dotbake
