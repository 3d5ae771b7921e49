#include "motion/root_motion.h"

#include <algorithm>

#include "scene/box.h"

namespace dotbake {
namespace {

constexpr glm::vec3 ground(1, 0, 1);

// The nodes that have nearly all of the mesh below them, from the top down.
std::vector<int> trunk_of(const Puppet& puppet) {
    const Model& model = puppet.model;
    std::vector<double> below(model.nodes.size());
    for (const Bone& bone : puppet.mesh.bones) below[bone.node] += bone.triangles;
    std::for_each(model.parents_first.rbegin(), model.parents_first.rend(), [&](int node) {
        if (model.nodes[node].parent >= 0) below[model.nodes[node].parent] += below[node];
    });
    std::vector<int> trunk;
    for (const int node : model.parents_first) {
        if (below[node] >= 0.95 * puppet.mesh.triangle_count) trunk.push_back(node);
    }
    return trunk;
}

}  // namespace

Travel find_travel(const Puppet& puppet, const Clip& clip, const Stretch& stretch,
                   float model_length) {
    const std::vector<int> trunk = trunk_of(puppet);
    Clip trunk_clip;
    for (const Channel& channel : clip.channels) {
        if (std::ranges::count(trunk, channel.node) > 0) trunk_clip.channels.push_back(channel);
    }
    // Only a node that is itself moved can travel. One swung by its parent's turning does not.
    const auto is_moved = [&](int node) {
        return std::ranges::any_of(trunk_clip.channels, [&](const Channel& channel) {
            return channel.node == node && channel.property == Property::translation &&
                   !std::equal(channel.values.begin() + 3, channel.values.end(),
                               channel.values.begin());
        });
    };
    if (std::ranges::none_of(trunk, is_moved)) return {};

    constexpr int steps = 7;
    std::vector<NodePose> poses;
    for (int i = 0; i <= steps; ++i)
        poses.push_back(
            pose_nodes(puppet, trunk_clip, stretch.start + stretch.length() * i / steps));
    for (const int node : trunk) {
        Box path;
        for (const NodePose& pose : poses) path.add(glm::vec3(pose.nodes[node][3]));
        const float noticeable = 0.002F * model_length;
        if (!is_moved(node) || glm::length(path.size() * ground) <= noticeable) continue;
        const glm::vec3 origin(poses.front().nodes[node][3]);
        return {node, path.size().y > noticeable, origin,
                (glm::vec3(poses.back().nodes[node][3]) - origin) * ground};
    }
    return {};
}

glm::vec3 travel_so_far(const Travel& travel, const NodePose& pose, double progress, bool loop) {
    if (travel.carrier < 0) return glm::vec3(0);
    if (loop && travel.sways) return travel.total * static_cast<float>(progress);
    return (glm::vec3(pose.nodes[travel.carrier][3]) - travel.origin) * ground;
}

}  // namespace dotbake
