// Samples clips, and works out where every bone is.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "scene/mesh.h"
#include "scene/model.h"

namespace dotbake {

// What is posed. It owns nothing.
struct Puppet {
    const Model& model;
    const Mesh& mesh;
    std::span<const std::pair<int, float>> fixed_morph_weights;  // By position in a pose.
};

struct NodePose {
    std::vector<glm::mat4> nodes;  // In the world.
    std::vector<float> morph_weights;
};

// Writes the channel's value to `out`. Before the first key and after the last, it holds still.
void sample_channel(const Channel& channel, double seconds, float* out);

// A clip without channels gives the rest pose.
NodePose pose_nodes(const Puppet& puppet, const Clip& clip, double seconds);

// The bones of that pose, less `travel`.
Pose pose_bones(const Mesh& mesh, const NodePose& pose, const glm::vec3& travel = glm::vec3(0));

}  // namespace dotbake
