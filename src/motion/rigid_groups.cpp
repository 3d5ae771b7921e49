#include "motion/rigid_groups.h"

#include <algorithm>

#include "scene/bone_extents.h"

namespace dotbake {
namespace {

std::vector<glm::vec3> outline_points(const Extent& extent) {
    std::vector<glm::vec3> points;
    for (int arm = 0; arm < 3; ++arm) {
        points.push_back(extent.center + extent.arms[arm]);
        points.push_back(extent.center - extent.arms[arm]);
    }
    return points;
}

// The bone's extent in the leader's space, if it stays there.
std::optional<Extent> riding_extent(const Mesh& mesh, std::span<const Pose> poses, int bone,
                                    int leader, float tolerance) {
    const std::optional<glm::mat4x3> to_leader = inverted(poses[0].bones[leader]);
    if (!to_leader) return {};
    const Extent& own = mesh.bones[bone].extent;
    const Extent riding = transform_extent(compose(*to_leader, poses[0].bones[bone]), own);
    for (const Pose& pose : poses.subspan(1)) {
        const Extent actual = transform_extent(pose.bones[bone], own);
        const Extent carried = transform_extent(pose.bones[leader], riding);
        const float drift = glm::distance(actual.center, carried.center);
        for (int arm = 0; arm < 3; ++arm) {
            if (!(drift + glm::distance(actual.arms[arm], carried.arms[arm]) <= tolerance))
                return {};
        }
    }
    return riding;
}

// The node's origin, pulled in to the part where it lies far outside.
glm::vec3 joint_of(const Bone& bone) {
    const std::optional<glm::mat4x3> from_node = inverted(glm::mat4x3(bone.to_node));
    if (!from_node) return bone.extent.center;
    const glm::vec3 outward = (*from_node)[3] - bone.extent.center;
    const float reach = glm::length(bone.extent.arms[0]);
    return bone.extent.center +
           (glm::length(outward) > reach ? glm::normalize(outward) * reach : outward);
}

}  // namespace

std::vector<RigidGroup> find_rigid_groups(const Mesh& mesh, std::span<const Pose> poses,
                                          float tolerance) {
    std::vector<RigidGroup> groups;
    std::vector<std::vector<glm::vec3>> points;
    std::vector<int> group_of(mesh.bones.size());
    for (int index = 0; index < std::ssize(mesh.bones); ++index) {
        const Bone& bone = mesh.bones[index];
        const auto join = [&](int group) {
            const auto extent = riding_extent(mesh, poses, index, groups[group].leader, tolerance);
            if (!extent) return false;
            group_of[index] = group;
            groups[group].bones.push_back(index);
            std::ranges::copy(outline_points(*extent), std::back_inserter(points[group]));
            return true;
        };
        // Siblings under a bare node have no bone in common, so the neighbour is tried too.
        const int parent = index == 0 ? -1 : group_of[std::max(bone.parent, 0)];
        if (parent >= 0 &&
            (join(parent) || (group_of[index - 1] != parent && join(group_of[index - 1]))))
            continue;
        group_of[index] = static_cast<int>(groups.size());
        groups.push_back({index, parent, bone.extent, joint_of(bone), {index}});
        points.push_back(outline_points(bone.extent));
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (groups[i].bones.size() > 1) groups[i].extent = extent_of(points[i]);
    }
    return groups;
}

}  // namespace dotbake
