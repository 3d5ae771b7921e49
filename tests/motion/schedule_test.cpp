#include "motion/schedule.h"

#include <numeric>
#include <random>

#include "recipe/values.h"
#include "support/baking.h"
#include "support/catch.h"

namespace dotbake::test {
namespace {

struct Schedule {
    std::vector<double> times;
    std::vector<int> durations;

    [[nodiscard]] int total_ms() const {
        return std::accumulate(durations.begin(), durations.end(), 0);
    }
};

Schedule schedule(const Playback& playback, const Options& options) {
    Settings settings = default_settings();
    for (const Override& one : make_job("", options).overrides) {
        const Setting& setting = setting_named("animation." + one.key);
        assign(settings, setting, typed_value(setting, one.value, ""));
    }
    Schedule result;
    for (const FrameTime& frame : schedule_frames(playback, settings, {"clip", "here"})) {
        result.times.push_back(frame.clip_seconds);
        result.durations.push_back(frame.duration_ms);
    }
    return result;
}

constexpr Playback loop{{0, 2}, true};
constexpr Playback once{{0, 2}, false};

}  // namespace

TEST_CASE("a loop never repeats its first pose, and a one-shot ends on its last") {
    CHECK(schedule(loop, {"fps=2"}).times == std::vector{0.0, 0.5, 1.0, 1.5});
    CHECK(schedule(once, {"frames=5"}).times == std::vector{0.0, 0.5, 1.0, 1.5, 2.0});
    CHECK(schedule(once, {"frames=1"}).times == std::vector{2.0});
}

TEST_CASE("twelve frames a second last 83, 84 and 83 ms") {
    CHECK(schedule({{0, 0.25}, true}, {}).durations == std::vector{83, 84, 83});
}

TEST_CASE("durations add up to the clip's length") {
    std::mt19937 random(4);
    for (int i = 0; i < 300; ++i) {
        const int length_ms = 50 + static_cast<int>(random() % 5000);
        const double start = static_cast<double>(random() % 3) / 7;
        const Schedule frames = schedule({{start, start + length_ms / 1000.0}, i % 2 == 0},
                                         {"fps=" + std::to_string(1 + random() % 60)});
        REQUIRE(frames.total_ms() == length_ms);
        REQUIRE(frames.times.front() >= start);
        REQUIRE(std::ranges::adjacent_find(frames.times, std::greater_equal()) ==
                frames.times.end());
    }
}

TEST_CASE("a clip of no length is one frame of one step") {
    const Schedule frames = schedule({{0.5, 0.5}, false}, {"fps=10"});
    CHECK(frames.times == std::vector{0.5});
    CHECK(frames.durations == std::vector{100});
}

TEST_CASE("holds share out the clip's length, and can give the number of frames") {
    CHECK(schedule(loop, {"holds=1,1,5,1"}).durations == std::vector{250, 250, 1250, 250});
    CHECK(contains(error_of([] {
                       schedule(loop, {"frames=3", "holds=1,2"});
                   }),
                   "here: error: clip \"clip\" has 3 frames but 2 holds"));
}

TEST_CASE("a list of moments is shown as it is given") {
    const Schedule frames = schedule(once, {"times=0.1,1.9,0.4,2"});
    CHECK(frames.times == std::vector{0.1, 1.9, 0.4, 2.0});
    CHECK(frames.total_ms() == 2000);
}

TEST_CASE("twice the speed gives half the frames at the same rate") {
    const Schedule frames = schedule(loop, {"fps=4", "speed=2"});
    CHECK(frames.times == std::vector{0.0, 0.5, 1.0, 1.5});
    CHECK(frames.durations == std::vector(4, 250));
}

TEST_CASE("ping-pong goes there and back without showing either end twice") {
    const Schedule frames = schedule(loop, {"frames=3", "ping_pong=on"});
    CHECK(frames.times == std::vector{0.0, 1.0, 2.0, 1.0});
    CHECK(frames.total_ms() == 4000);
    CHECK(schedule(loop, {"frames=1", "ping_pong=on"}).times.size() == 1);
}

TEST_CASE(
    "a loop whose key at zero was dropped keeps its period, and steps evenly across the seam") {
    const Schedule frames = schedule({{0.0625, 2}, true, 0.0625, 0.0625}, {"fps=2"});
    CHECK(frames.times == std::vector{0.0625, 0.5625, 1.0625, 1.5625});
    CHECK(frames.total_ms() == 2000);
}

}  // namespace dotbake::test
