// The hero's moves. The walk and the attack have a key pose for each frame at twelve a second.
#include <array>

#include "base/exact_math.h"
#include "hero_rig.h"
#include "models.h"

namespace dotbake {
namespace {

const HeroPose on_guard{.shift = {0, -1, 0},
                        .cape_lift_degrees = {5, 12},
                        .sword = {{-10.5, 18.5, 3}, {8, -20, -20}},
                        .shield = {{9.5, 20, 3.5}, {-12, 28, 0}},
                        .left_ankle = {{4.5, 3, 1}, {0, 15, 0}},
                        .right_ankle = {{-4.5, 3, -1}, {0, -15, 0}}};

float wave(double turns) {
    return static_cast<float>(cos_degrees(360 * turns));
}

// The keys of a loop, whose last pose is its first.
std::vector<HeroPose> cycle(int steps, HeroPose (*pose_at)(int step)) {
    std::vector<HeroPose> poses;
    for (int step = 0; step <= steps; ++step) poses.push_back(pose_at(step % steps));
    return poses;
}

HeroPose breathing(int step) {
    const double phase = step / 8.0;
    // Zero at the start whatever the lag, as that is the pose the attack leaves and returns to.
    const auto rise = [&](double lag) { return 0.5F * (wave(lag) - wave(phase - lag)); };
    HeroPose pose = on_guard;
    pose.shift.y += 0.9F * rise(0);
    pose.sword.position.y += rise(0.1);
    pose.shield.position.y += rise(0.1);
    pose.cape_lift_degrees += glm::vec2(4 * rise(0.1), 12 * rise(0.25));
    return pose;
}

HeroPose walking(int step) {
    // From the heel's strike, the foot slides back three dots a frame, then swings through.
    static const std::array<Goal, 8> stride{{
        {{0, 3.6, 6}, {-20, 0, 0}},
        {{0, 3, 3}},
        {{0, 3, 0}},
        {{0, 3, -3}},
        {{0, 4.8, -5.6}, {28, 0, 0}},
        {{0, 7, -5.5}, {55, 0, 0}},
        {{0, 7, -0.5}, {25, 0, 0}},
        {{0, 5.8, 5}, {-10, 0, 0}},
    }};
    constexpr std::array<float, 4> bob{-1, -1.8, -0.2, 0};

    const double phase = step / 8.0;
    const float swing = wave(phase);  // 1 with the left foot and the sword in front.
    HeroPose pose = on_guard;
    pose.shift = {0, bob[step % 4], 0};
    pose.chest_degrees = {4, 10 * swing, 0};
    pose.cape_lift_degrees = {14 + 4 * wave(2 * phase - 0.1), 28 + 12 * wave(2 * phase - 0.35)};
    pose.sword = {{-10.5, 19 + pose.shift.y + swing, 1.5 + 4 * swing}, {4 - 10 * swing, -14, -20}};
    pose.shield = {{10, 20 + pose.shift.y - swing, 1.5 - 4 * swing}, {-12, 32 + 8 * swing, 0}};
    pose.left_ankle = stride[step];
    pose.right_ankle = stride[(step + 4) % 8];
    pose.left_ankle.position.x = 3.5;
    pose.right_ankle.position.x = -3.5;
    return pose;
}

}  // namespace

void add_idle(GltfDocument& hero) {
    add_clip(hero, "idle", 16.F / 12, cycle(8, breathing));
}

void add_walk(GltfDocument& hero) {
    add_clip(hero, "walk", 8.F / 12, cycle(8, walking));
}

void add_attack(GltfDocument& hero) {
    // The right foot never leaves its place, and the left one steps into the blow.
    const Goal planted = on_guard.right_ankle;
    const Goal stepped{{5, 3, 11.5}, {0, 10, 0}};
    // Each has the hips, chest, head and cape, then the sword, the shield and the feet.
    // clang-format off
    const HeroPose lift{{0, -2, -1}, {-3, -18, 0}, {0, -5, 0}, {2, 0},
        {{-14, 26, 0}, {-75, -50, 0}}, {{8, 21, 5}, {-8, 30, 0}}, on_guard.left_ankle, planted};
    const HeroPose wind_up{{-0.5, -1, -2.5}, {-10, -35, 0}, {-4, -10, 0}, {0, -8},
        {{-10, 35, -10}, {-115, 15, 10}}, {{5, 24, 6}, {-12, 15, 0}}, {{4.5, 5, 2}, {-10, 15, 0}}, planted};
    const HeroPose coil{{-0.5, -0.5, -2}, {-12, -40, 0}, {-5, -12, 0}, {2, -2},
        {{-9, 36, -10}, {-135, 20, 10}}, {{4, 25, 6}, {-12, 10, 0}}, {{4.5, 7, 5}, {-15, 15, 0}}, planted};
    const HeroPose strike{{0, -2.5, 4}, {10, 10, 0}, {2, 0, 0}, {20, 10},
        {{-10, 27, 16}, {-50, 0, 10}}, {{11, 21, 3}, {-5, 65, 0}}, stepped, planted};
    const HeroPose impact{{0.5, -4, 5}, {20, 26, 0}, {2, 0, 0}, {45, 40},
        {{-3, 18, 18}, {12, 18, 0}}, {{11, 20, -1}, {0, 100, 0}}, stepped, planted};
    const HeroPose follow{{0.5, -4, 5}, {18, 30, 0}, {3, 0, 0}, {40, 70},
        {{-2, 16, 17}, {24, 26, 0}}, {{11, 20, -2}, {0, 105, 0}}, stepped, planted};
    const HeroPose recover{{0, -1.5, 2}, {8, 14, 0}, {1, 0, 0}, {16, 40},
        {{-8, 17.5, 10}, {16, 4, -10}}, {{10.5, 20, 2}, {-5, 65, 0}}, {{4.7, 5.5, 6}, {10, 12, 0}}, planted};
    // clang-format on
    add_clip(hero, "attack", 9.F / 12,
             {on_guard, lift, wind_up, coil, strike, impact, follow, recover, on_guard});
}

}  // namespace dotbake
