#include "motion/steps.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/exact_math.h"

namespace dotbake {
namespace {

constexpr float forbidden = 1e3F;

// Each frame may round down or up. These are the costs of the choices.
struct Costs {
    const StepRequest& request;
    float origin;
    std::vector<float> wanted;  // The path in steps from the origin, with small motions enlarged.
    std::vector<int> below;

    [[nodiscard]] float of_frame(int frame, int up) const {
        const auto step = static_cast<float>(below[frame] + up);
        const float error = step - wanted[frame];
        const float tear =
            request.slack.empty() ? 0 : origin + step - request.path[frame] - request.slack[frame];
        return error * error + 0.2F * tear * tear + (std::abs(error) > 0.75F ? forbidden : 0);
    }

    [[nodiscard]] float of_move(int from, int from_up, int to, int to_up) const {
        const int move = below[to] + to_up - below[from] - from_up;
        const float meant = wanted[to] - wanted[from];
        if (move == 0 && std::abs(meant) >= 0.9F) return forbidden;
        if (move != 0 && std::abs(meant) < 0.02F) return forbidden;
        const int parent_move =
            request.parent.empty() ? 0 : request.parent[to] - request.parent[from];
        return (move != parent_move ? 0.17F : 0) + (static_cast<float>(move) * meant < 0 ? 2.F : 0);
    }
};

// The cheapest choices (Viterbi's algorithm). The first frame has none: it is drawn where it is.
void choose_roundings(const Costs& costs, std::vector<int>& ups) {
    const int count = static_cast<int>(costs.wanted.size());
    std::array<float, 2> totals{0, 1e30F};
    // Until the way back, each entry holds one bit for each choice: where it came from.
    ups.assign(count, 0);
    for (int frame = 1; frame < count; ++frame) {
        const std::array<float, 2> before = totals;
        for (int up = 0; up < 2; ++up) {
            const float from_down = before[0] + costs.of_move(frame - 1, 0, frame, up);
            const float from_up = before[1] + costs.of_move(frame - 1, 1, frame, up);
            ups[frame] |= static_cast<int>(from_up < from_down) << up;
            totals[up] = std::min(from_down, from_up) + costs.of_frame(frame, up);
        }
    }
    for (int up = 0; costs.request.loop && up < 2; ++up)
        totals[up] += costs.of_move(count - 1, up, 0, 0);
    int up = totals[1] < totals[0] ? 1 : 0;

    for (int frame = count - 1; frame >= 0; --frame) up = std::exchange(ups[frame], up) >> up & 1;
}

}  // namespace

Steps round_path(const StepRequest& request) {
    const auto [low, high] = std::ranges::minmax(request.path);
    const float range = high - low;
    const float start = request.path[0];
    if (range < request.still_below) return {start, std::vector<int>(request.path.size())};

    // With the first frame drawn exactly, a sway to both sides of it needs a step each way.
    const bool one_step = range < 1.25F && std::min(start - low, high - start) < 0.4F;
    Costs costs{request, one_step && start - low > range / 2 ? start - 1 : start, {}, {}};
    costs.wanted.reserve(request.path.size());
    costs.below.reserve(request.path.size());
    for (const float position : request.path) {
        costs.wanted.push_back(one_step ? (position - low) / range : position - costs.origin);
        costs.below.push_back(floor_to_int(costs.wanted.back()));
    }
    costs.below[0] = costs.origin == start ? 0 : 1;
    Steps result{costs.origin, {}};
    choose_roundings(costs, result.steps);
    for (std::size_t i = 0; i < result.steps.size(); ++i) result.steps[i] += costs.below[i];
    return result;
}

}  // namespace dotbake
