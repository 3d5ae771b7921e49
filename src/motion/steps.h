// Rounds a part's path along one axis to whole steps, as an animator would.
#pragma once

#include <span>
#include <vector>

namespace dotbake {

struct StepRequest {
    std::span<const float> path;   // The true position in each frame, in steps.
    std::span<const int> parent;   // The parent's steps. May be empty.
    std::span<const float> slack;  // How far the joint is already off. Empty with no parent.
    float still_below = 0.25F;     // A path with a smaller range stays in one place.
    bool loop = false;
};

// In frame i the part is drawn at `origin + steps[i]`.
struct Steps {
    float origin = 0;
    std::vector<int> steps;
};

// The first frame is exact, so that clips which start in one pose start with one drawing.
// A motion of less than a step, if it shows at all, takes one whole step. A part that stands
// still keeps its place, and otherwise it steps when its parent does.
Steps round_path(const StepRequest& request);

}  // namespace dotbake
