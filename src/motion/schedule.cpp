#include "motion/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/limits.h"
#include "dotbake/error.h"

namespace dotbake {
namespace {

int count_frames(double seconds, const ClipSettings& settings, const Word& where) {
    if (!settings.times.empty()) return static_cast<int>(settings.times.size());
    if (settings.frames) return *settings.frames;
    if (!settings.holds.empty()) return static_cast<int>(settings.holds.size());
    const double count = std::max(1.0, std::floor(seconds * settings.fps + 0.5));
    if (count > limits::frames) {
        throw Error(where.place,
                    fmt::format("clip \"{}\" would take {:.0f} frames, past the limit of {}",
                                where.text, count, limits::frames),
                    "Lower --fps, or give the clip a range.");
    }
    return static_cast<int>(count);
}

std::vector<double> even_moments(const Playback& playback, int count, bool wraps) {
    const Stretch& stretch = playback.stretch;
    if (!wraps && count == 1) return {stretch.end};
    // A loop ends in the pose it began with, so sampling its end would show that pose twice and
    // hitch. Where its keys stop short, the step across the seam takes in the missing time.
    const double to_the_end = stretch.length() / std::max(count - 1, 1);
    const double step =
        wraps ? std::min((stretch.length() + playback.missing_seconds) / count, to_the_end)
              : to_the_end;
    std::vector<double> moments(count);
    for (int i = 0; i < count; ++i) moments[i] = std::min(stretch.start + step * i, stretch.end);
    if (!wraps) moments.back() = stretch.end;
    return moments;
}

// Many exporters drop a loop's key at zero because it equals the last. Its time still counts.
double playing_seconds(const Playback& playback, bool wraps) {
    const bool dropped_key =
        wraps && std::abs(playback.missing_seconds - playback.lead_in_seconds) <
                     playback.lead_in_seconds / 2;
    return playback.stretch.length() + (dropped_key ? playback.lead_in_seconds : 0);
}

template <typename T>
void add_way_back(std::vector<T>& items) {
    for (std::size_t i = items.size() - 1; i-- > 1;) items.push_back(items[i]);
}

}  // namespace

std::vector<FrameTime> schedule_frames(const Playback& playback, const ClipSettings& settings,
                                       const Word& where) {
    if (playback.stretch.length() <= 0) {
        return {{playback.stretch.start,
                 std::max(1, static_cast<int>(std::lround(1000 / settings.fps)))}};
    }
    const bool wraps = playback.loop && !settings.ping_pong;
    double seconds = playing_seconds(playback, wraps) / settings.speed;
    const int count = count_frames(seconds, settings, where);
    if (!settings.holds.empty() && std::ssize(settings.holds) != count) {
        throw Error(where.place,
                    fmt::format("clip \"{}\" has {} frames but {} holds", where.text, count,
                                settings.holds.size()),
                    "Give one hold for each frame.");
    }
    if (seconds > 1e6) {
        throw Error(
            where.place,
            fmt::format("clip \"{}\" lasts longer than the limit of a million seconds", where.text),
            "Give it a range.");
    }
    std::vector<double> moments =
        settings.times.empty() ? even_moments(playback, count, wraps) : settings.times;
    std::vector<double> holds = settings.holds.empty() ? std::vector(count, 1.0) : settings.holds;
    if (settings.ping_pong) {
        add_way_back(moments);
        add_way_back(holds);
        seconds *= 2;
    }

    // Round the boundaries, not the durations: twelve frames of 83 ms lose 4 ms a second.
    std::partial_sum(holds.begin(), holds.end(), holds.begin());
    std::vector<FrameTime> frames;
    int start_ms = 0;
    for (std::size_t i = 0; i < moments.size(); ++i) {
        const int end_ms = std::max(
            start_ms + 1, static_cast<int>(std::lround(1000 * seconds * holds[i] / holds.back())));
        frames.push_back({moments[i], end_ms - start_ms});
        start_ms = end_ms;
    }
    return frames;
}

}  // namespace dotbake
