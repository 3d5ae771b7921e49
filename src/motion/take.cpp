#include "motion/take.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "motion/looping.h"

namespace dotbake {
namespace {

// Keys are floats, so a moment that means "at the key" may miss it by a little.
constexpr double key_tolerance_seconds = 1e-3;

Stretch stretch_of(const Clip& clip, const ClipSettings& settings, const Word& where) {
    const auto outside = [&](const std::string& what) {
        return Error(where.place, fmt::format("{} does not fit clip \"{}\"", what, where.text),
                     fmt::format("The clip runs from {:.4g} to {:.4g} seconds.", clip.start_seconds,
                                 clip.end_seconds));
    };
    const double earliest = std::min(0.0, clip.start_seconds);
    const double latest = clip.end_seconds + 5 * key_tolerance_seconds;
    for (const double time : settings.times) {
        if (time < earliest || time > latest) throw outside(fmt::format("the time {}", time));
    }
    const std::vector<double>& range = settings.range;
    if (range.empty()) return {clip.start_seconds, clip.end_seconds};
    if (range.size() != 2 || range[0] > range[1] || range[0] > latest || range[1] < earliest) {
        throw outside(fmt::format("the range [{}]", fmt::join(range, ", ")));
    }
    return {std::clamp(range[0], clip.start_seconds, clip.end_seconds),
            std::clamp(range[1], clip.start_seconds, clip.end_seconds)};
}

// A moment just short of a step would show the key before it.
double tidy_moment(const Clip& clip, double seconds) {
    double moment = std::round(seconds * 1e6) / 1e6;
    for (const Channel& channel : clip.channels) {
        if (channel.interpolation != Interpolation::step) continue;
        const auto next = std::ranges::upper_bound(channel.times, moment);
        if (next != channel.times.end() && *next - seconds < key_tolerance_seconds / 10)
            moment = *next;
    }
    return moment;
}

}  // namespace

Take plan_take(const Puppet& puppet, const Clip& clip, const ClipSettings& settings,
               float model_length, const Word& where) {
    Take take{.clip = &clip, .stretch = stretch_of(clip, settings, where)};
    take.travel = find_travel(puppet, clip, take.stretch, model_length);
    const float distance = glm::length(take.travel.total);
    const bool travels = distance > 0.02F * model_length;

    std::optional<bool> loop = settings.loop ? settings.loop : loops_by_name(where.text);
    if (!loop) loop = loops_by_name(clip.name);
    Seam seam;
    if (loop.value_or(true)) {
        seam = measure_seam(puppet, clip, take.stretch, travels ? take.travel.total : glm::vec3(0),
                            model_length);
    }
    const bool loops_in_place = loop.value_or(seam.closes);
    take.travel_removed =
        settings.root_motion == RootMotion::automatic
            ? travels && (loops_in_place || distance > model_length)
            : settings.root_motion == RootMotion::remove && take.travel.carrier >= 0;
    take.loop =
        settings.ping_pong || loop.value_or(seam.closes && (!travels || take.travel_removed));

    const double lead_in = settings.range.empty() ? std::max(clip.start_seconds, 0.0) : 0;
    take.frames =
        schedule_frames({take.stretch, take.loop, seam.missing_seconds, lead_in}, settings, where);
    for (FrameTime& frame : take.frames) frame.clip_seconds = tidy_moment(clip, frame.clip_seconds);
    return take;
}

PosedFrame pose_frame(const Puppet& puppet, const Take& take, int frame,
                      std::span<const int> watched_nodes) {
    const double seconds = take.frames[frame].clip_seconds;
    const NodePose nodes = pose_nodes(puppet, *take.clip, seconds);
    PosedFrame posed;
    if (take.travel_removed) {
        const double progress = (seconds - take.stretch.start) / take.stretch.length();
        posed.removed_travel = travel_so_far(take.travel, nodes, progress, take.loop);
    }
    posed.pose = pose_bones(puppet.mesh, nodes, posed.removed_travel);
    for (const int node : watched_nodes)
        posed.watched.emplace_back(nodes.nodes[node])[3] -= posed.removed_travel;
    return posed;
}

}  // namespace dotbake
