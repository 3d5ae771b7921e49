#include "motion/pose.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "base/exact_math.h"
#include "scene/hierarchy.h"

namespace dotbake {
namespace {

glm::quat to_rotation(const float* xyzw) {
    const glm::dvec4 value(glm::make_vec4(xyzw));
    const double length = glm::length(value);
    if (!(length > 0)) return {1, 0, 0, 0};
    const glm::vec4 unit(value / length);
    return {unit.w, unit.x, unit.y, unit.z};
}

}  // namespace

void sample_channel(const Channel& channel, double seconds, float* out) {
    const std::vector<float>& times = channel.times;
    const std::size_t width = channel.width;
    const bool cubic = channel.interpolation == Interpolation::cubic;
    const auto value = [&](std::size_t key) {
        return &channel.values[(cubic ? 3 * key + 1 : key) * width];
    };

    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    const float* const from = value(next == 0 ? 0 : next - 1);
    if (next == 0 || next == times.size() || channel.interpolation == Interpolation::step) {
        std::copy_n(from, width, out);
        return;
    }
    const float* const to = value(next);
    const double span = static_cast<double>(times[next]) - times[next - 1];
    const auto t = static_cast<float>((seconds - times[next - 1]) / span);
    if (cubic) {
        const float arrived = t * t * (3 - 2 * t);
        const float leaving = static_cast<float>(span) * t * (1 - t) * (1 - t);
        const float entering = static_cast<float>(span) * t * t * (t - 1);
        for (std::size_t i = 0; i < width; ++i) {
            out[i] = from[i] * (1 - arrived) + to[i] * arrived + from[i + width] * leaving +
                     (to - width)[i] * entering;
        }
    } else if (channel.property == Property::rotation && !std::equal(from, from + 4, to)) {
        const glm::quat turn = exact_slerp(to_rotation(from), to_rotation(to), t);
        std::ranges::copy(std::array{turn.x, turn.y, turn.z, turn.w}, out);
    } else {
        for (std::size_t i = 0; i < width; ++i) out[i] = from[i] + (to[i] - from[i]) * t;
    }
}

NodePose pose_nodes(const Puppet& puppet, const Clip& clip, double seconds) {
    NodePose pose;
    for (const Node& node : puppet.model.nodes) {
        pose.morph_weights.insert(pose.morph_weights.end(), node.morph_weights.begin(),
                                  node.morph_weights.end());
    }
    std::vector<Transform> locals = rest_transforms(puppet.model);
    for (const Channel& channel : clip.channels) {
        Transform& local = locals[channel.node];
        if (channel.property == Property::weights) {
            sample_channel(channel, seconds,
                           &pose.morph_weights[puppet.mesh.node_morph_weights[channel.node]]);
        } else if (channel.property == Property::rotation) {
            std::array<float, 4> xyzw{};
            sample_channel(channel, seconds, xyzw.data());
            local.rotation = to_rotation(xyzw.data());
        } else {
            sample_channel(channel, seconds,
                           glm::value_ptr(channel.property == Property::scale ? local.scale
                                                                              : local.translation));
        }
    }
    for (const auto& [position, weight] : puppet.fixed_morph_weights)
        pose.morph_weights[position] = weight;
    pose.nodes = world_matrices(puppet.model, locals);
    return pose;
}

Pose pose_bones(const Mesh& mesh, const NodePose& pose, const glm::vec3& travel) {
    Pose result{.morph_weights = pose.morph_weights};
    result.bones.reserve(mesh.bones.size());
    for (const Bone& bone : mesh.bones) {
        glm::mat4x3 node(pose.nodes[bone.node]);
        node[3] -= travel;
        result.bones.push_back(compose(node, glm::mat4x3(bone.to_node)));
    }
    return result;
}

}  // namespace dotbake
