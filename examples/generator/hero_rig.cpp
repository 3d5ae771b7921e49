#include "hero_rig.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

#include "mesh_writer.h"

namespace dotbake {
namespace {

struct Bone {
    const char* name;
    int parent;
    glm::vec3 position;  // In the model's space. No joint is turned at rest.
};

const std::array<Bone, joint_count> bones{{
    {"hips", no_parent, {0, 18, 0}},
    {"chest", hips, {0, 21, 0}},
    {"head", chest, {0, 31, 0}},
    {"cape_top", chest, {0, 29, -4}},
    {"cape_hem", cape_top, {0, 20, -6.5}},
    {"left_arm", chest, {7.5, 27.5, 0}},
    {"left_forearm", left_arm, {8.5, 22, 0}},
    {"left_hand", left_forearm, {9.5, 16.5, 0}},
    {"right_arm", chest, {-7.5, 27.5, 0}},
    {"right_forearm", right_arm, {-8.5, 22, 0}},
    {"right_hand", right_forearm, {-9.5, 16.5, 0}},
    {"left_thigh", hips, {3.25, 17, 0}},
    {"left_shin", left_thigh, {3.25, 10, 0}},
    {"left_foot", left_shin, {3.25, 3, 0}},
    {"right_thigh", hips, {-3.25, 17, 0}},
    {"right_shin", right_thigh, {-3.25, 10, 0}},
    {"right_foot", right_shin, {-3.25, 3, 0}},
}};

using Turns = std::array<glm::quat, joint_count>;  // In the model's space.

glm::vec3 offset_from_parent(int joint) {
    const Bone& bone = bones[joint];
    return bone.parent == no_parent ? bone.position : bone.position - bones[bone.parent].position;
}

glm::vec3 posed_position(const Turns& turns, int joint) {
    const int parent = bones[joint].parent;
    if (parent == no_parent) return bones[joint].position;
    return posed_position(turns, parent) + turns[parent] * offset_from_parent(joint);
}

Turns solve(const HeroPose& pose) {
    Turns turns{};
    turns[hips] = turn(pose.chest_degrees * 0.3F);
    turns[chest] = turn(pose.chest_degrees);
    turns[head] = turn(pose.head_degrees);
    turns[cape_top] = turn({pose.cape_lift_degrees[0], pose.chest_degrees.y * 0.7F, 0});
    turns[cape_hem] = turn({pose.cape_lift_degrees[1], pose.chest_degrees.y * 0.4F, 0});

    // A limb's two bones are equally long, so it bends straight out from the middle of its span.
    const auto reach = [&](int limb, const Goal& goal, const glm::vec3& bend_toward) {
        const glm::vec3 bone = offset_from_parent(limb + 1);
        const glm::vec3 half = (goal.position - pose.shift - posed_position(turns, limb)) / 2.F;
        const float slack = std::max(glm::dot(bone, bone) - glm::dot(half, half), 0.F);
        const glm::vec3 bend =
            glm::normalize(glm::cross(glm::cross(half, bend_toward), half)) * std::sqrt(slack);
        turns[limb] = turn_between(bone, half + bend);
        turns[limb + 1] = turn_between(half + bend, half - bend) * turns[limb];
        turns[limb + 2] = turn(goal.degrees);
    };
    reach(left_arm, pose.shield, {0.7, -0.3, -1});
    reach(right_arm, pose.sword, {-0.7, -0.3, -1});
    reach(left_thigh, pose.left_ankle, {0.15, 0, 1});
    reach(right_thigh, pose.right_ankle, {-0.15, 0, 1});
    return turns;
}

}  // namespace

glm::vec3 rest_position(int joint) {
    return bones[joint].position;
}

int add_skeleton(GltfDocument& document) {
    assert(!document.json.contains("nodes"));
    std::vector<int> joints;
    std::vector<glm::mat4> inverse_binds;
    for (int joint = 0; joint < joint_count; ++joint) {
        const Bone& bone = bones[joint];
        joints.push_back(add_node(document, bone.name, bone.parent, offset_from_parent(joint)));
        inverse_binds.emplace_back(1)[3] = glm::vec4(-bone.position * meters_per_dot, 1);
    }
    const int matrices = document.add_accessor(inverse_binds);
    return document.add("skins", {{"joints", joints}, {"inverseBindMatrices", matrices}});
}

void add_clip(GltfDocument& document, const std::string& name, float seconds,
              const std::vector<HeroPose>& poses) {
    std::vector<float> times;
    std::vector<glm::vec3> places;
    std::array<std::vector<glm::vec4>, joint_count> rotations;
    for (const HeroPose& pose : poses) {
        const float progress =
            static_cast<float>(times.size()) / static_cast<float>(poses.size() - 1);
        times.push_back(seconds * progress);
        places.push_back((bones[hips].position + pose.shift) * meters_per_dot);
        const Turns turns = solve(pose);
        for (int joint = 0; joint < joint_count; ++joint) {
            const int parent = bones[joint].parent;
            const glm::quat local = glm::normalize(
                parent == no_parent ? turns[joint] : glm::conjugate(turns[parent]) * turns[joint]);
            rotations[joint].emplace_back(local.x, local.y, local.z, local.w);
        }
    }
    document.animate(name, hips, "translation", times, places);
    for (int joint = 0; joint < joint_count; ++joint) {
        document.animate(name, joint, "rotation", times, rotations[joint]);
    }
}

}  // namespace dotbake
