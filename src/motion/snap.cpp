#include "motion/snap.h"

#include <algorithm>
#include <array>

#include "motion/holds.h"
#include "motion/steps.h"
#include "scene/box.h"

namespace dotbake {
namespace {

constexpr float visible_pixels = 0.24F;  // A smaller motion may vanish.

struct Plan {
    std::vector<Extent> track;
    std::vector<int> holds;
    std::vector<glm::vec3>
        nudges;  // By held frame: a fraction of a pixel that its drawing is moved.
    std::array<Steps, 3> axes;

    [[nodiscard]] glm::vec3 origin() const {
        return {axes[0].origin, axes[1].origin, axes[2].origin / depth_shifts_per_pixel};
    }
    [[nodiscard]] glm::ivec3 shift(int frame) const {
        return {axes[0].steps[frame], axes[1].steps[frame], axes[2].steps[frame]};
    }
};

// Where a bone of the planned group is drawn.
BonePlace held_place(std::span<const Stance> stances, const Plan& plan, int bone, int frame) {
    const int held = plan.holds[frame];
    BonePlace place{stances[held].bones[bone].to_screen, plan.shift(frame)};
    place.to_screen[3] += plan.origin() + plan.nudges[held] - plan.track[held].center;
    return place;
}

// How far from its true place the parent draws the joint, less what the child's own hold adds.
std::vector<glm::vec3> joint_slack(std::span<const Stance> stances, const RigidGroup& group,
                                   const Plan& plan, const RigidGroup& parent,
                                   const Plan& parent_plan) {
    std::vector<glm::vec3> slack(stances.size(), glm::vec3(0));
    const auto to_parent = inverted(stances[0].bones[parent.leader].to_screen);
    if (!to_parent) return slack;
    const glm::vec3 on_parent = transform_point(
        *to_parent, transform_point(stances[0].bones[group.leader].to_screen, group.joint));
    for (int frame = 0; frame < std::ssize(stances); ++frame) {
        const BonePlace drawn = held_place(stances, parent_plan, parent.leader, frame);
        const glm::mat4x3 parent_error =
            drawn.to_screen - stances[frame].bones[parent.leader].to_screen;
        const glm::mat3 own_error(stances[plan.holds[frame]].bones[group.leader].to_screen -
                                  stances[frame].bones[group.leader].to_screen);
        const glm::vec3 off = transform_point(parent_error, on_parent) + drawn.shift_pixels() -
                              own_error * (group.joint - group.extent.center);
        slack[frame] = glm::clamp(off, -1.5F, 1.5F);
    }
    return slack;
}

// A new orientation is a new drawing anyway, so it may lie between pixels wherever suits the frames
// that show it. Only the first frame's stays as it is.
void nudge_drawings(Plan& plan) {
    plan.nudges.assign(plan.holds.size(), glm::vec3(0));
    std::vector<float> uses(plan.holds.size());
    for (int frame = 0; frame < std::ssize(plan.holds); ++frame) {
        const int held = plan.holds[frame];
        if (held == 0) continue;
        const glm::vec3 drawn =
            plan.origin() + BonePlace{.shift = plan.shift(frame)}.shift_pixels();
        plan.nudges[held] += (plan.track[frame].center - drawn - plan.nudges[held]) / ++uses[held];
    }
}

Plan plan_group(std::span<const Stance> stances, std::span<const RigidGroup> groups,
                std::span<const Plan> earlier, bool loop) {
    const RigidGroup& group = groups[earlier.size()];
    Plan plan;
    Box path;
    plan.track.reserve(stances.size());
    for (const Stance& stance : stances) {
        plan.track.push_back(transform_extent(stance.bones[group.leader].to_screen, group.extent));
        path.add(plan.track.back().center);
    }
    plan.holds = choose_holds(plan.track, loop);

    const Plan* const parent = group.parent < 0 ? nullptr : &earlier[group.parent];
    const auto slack = parent == nullptr
                           ? std::vector<glm::vec3>()
                           : joint_slack(stances, group, plan, groups[group.parent], *parent);
    const glm::vec3 range = path.size();
    std::vector<float> positions(stances.size());
    std::vector<float> offsets(slack.size());
    for (int axis = 0; axis < 3; ++axis) {
        const float steps_per_pixel = axis == 2 ? depth_shifts_per_pixel : 1;
        for (std::size_t i = 0; i < positions.size(); ++i)
            positions[i] = plan.track[i].center[axis] * steps_per_pixel;
        for (std::size_t i = 0; i < offsets.size(); ++i)
            offsets[i] = slack[i][axis] * steps_per_pixel;
        // A small slanting motion shows along its main axis only, or it would come out twice as
        // large.
        float still_below = 1;
        if (axis < 2) {
            const bool main_axis = axis == 0 ? range.x > range.y : range.y >= range.x;
            still_below = main_axis && glm::length(glm::vec2(range)) >= visible_pixels ? 0 : 0.5F;
        }
        plan.axes[axis] = round_path(
            {positions, parent == nullptr ? std::span<const int>() : parent->axes[axis].steps,
             offsets, still_below, loop});
    }
    nudge_drawings(plan);
    return plan;
}

bool looks_still(std::span<const Plan> plans) {
    const auto constant = [](const std::vector<int>& values) {
        return std::ranges::count(values, values[0]) == std::ssize(values);
    };
    return std::ranges::all_of(plans, [&](const Plan& plan) {
        return constant(plan.holds) && constant(plan.axes[0].steps) && constant(plan.axes[1].steps);
    });
}

// For a clip whose only motion is a faint turn: shows its two extremes, pushed a pixel apart.
void enlarge_faint_turn(std::span<const Stance> truth, const RigidGroup& group, const Plan& plan,
                        std::span<Stance> stances) {
    const auto farthest_from = [&](std::size_t frame) {
        const auto travel = [&](const Extent& extent) {
            return screen_travel(plan.track[frame], extent);
        };
        return static_cast<std::size_t>(std::ranges::max_element(plan.track, {}, travel) -
                                        plan.track.begin());
    };
    const std::size_t one = farthest_from(0);
    const std::size_t other = farthest_from(one);
    const float swing = screen_travel(plan.track[one], plan.track[other]);
    if (swing < visible_pixels) return;
    for (std::size_t frame = 0; frame < stances.size(); ++frame) {
        const bool near_one = screen_travel(plan.track[frame], plan.track[one]) <
                              screen_travel(plan.track[frame], plan.track[other]);
        const float toward_one = std::max(1.F, 1.2F / swing) * (near_one ? 0.5F : -0.5F);
        for (const int bone : group.bones) {
            const glm::mat4x3& a = truth[one].bones[bone].to_screen;
            const glm::mat4x3& b = truth[other].bones[bone].to_screen;
            stances[frame].bones[bone] = {(a + b) * 0.5F + (a - b) * toward_one};
        }
    }
}

}  // namespace

Stance true_stance(const Pose& pose, const glm::mat4x3& view) {
    Stance stance{.morph_weights = pose.morph_weights};
    stance.bones.reserve(pose.bones.size());
    for (const glm::mat4x3& bone : pose.bones) stance.bones.push_back({compose(view, bone)});
    return stance;
}

Stance transformed(const Stance& stance, const glm::mat4x3& change) {
    Stance result{.morph_weights = stance.morph_weights};
    for (BonePlace place : stance.bones) {
        place.to_screen[3] += place.shift_pixels();
        result.bones.push_back({compose(change, place.to_screen)});
    }
    return result;
}

void snap_stances(std::span<Stance> stances, std::span<const RigidGroup> groups, bool loop) {
    if (stances.size() < 2) return;
    const std::vector<Stance> truth(stances.begin(), stances.end());
    std::vector<Plan> plans;
    while (plans.size() < groups.size()) plans.push_back(plan_group(truth, groups, plans, loop));
    const bool still = looks_still(plans);
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (int frame = 0; frame < std::ssize(stances); ++frame) {
            for (const int bone : groups[i].bones)
                stances[frame].bones[bone] = held_place(truth, plans[i], bone, frame);
        }
        if (still) enlarge_faint_turn(truth, groups[i], plans[i], stances);
    }
}

}  // namespace dotbake
