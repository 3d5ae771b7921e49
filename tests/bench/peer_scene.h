// The llvmpipe baker's model. It is for trusted benchmark files only: no sparse accessors, morph
// targets, alpha modes or cubic tangents.
#pragma once

#include <tiny_gltf.h>

#include <glm/ext.hpp>
#include <map>
#include <vector>

namespace peer {

struct Node {
    glm::vec3 translation{0};
    glm::vec3 scale{1};
    glm::quat rotation{1, 0, 0, 0};
    glm::mat4 matrix{1};
    int parent = -1;
};

struct Channel {
    int node;
    char path;  // The first letter of its name.
    bool step, cubic;
    std::vector<glm::vec4> times, values;
};

struct Bone {
    int node;
    glm::mat4 inverse_bind;
};

struct Vertex {
    glm::vec3 position, normal;
    glm::ivec4 bones;
    glm::vec4 weights;
};

struct Surface {
    glm::vec2 uv;
    glm::vec3 color;
};

struct Posed {
    glm::vec3 position, normal;
};

struct Pose {
    int clip;
    float time;
};

struct Scene {
    tinygltf::Model gltf;
    std::vector<Node> nodes;
    std::vector<int> parents_first;
    std::vector<Bone> bones;
    std::vector<Vertex> vertices;
    std::vector<Surface> surfaces;
    std::map<std::pair<int, bool>, std::vector<uint32_t>>
        batches;  // By image and double-sidedness.
    std::vector<std::vector<Channel>> clips;
    std::vector<Pose> poses;
};

[[noreturn]] void die(const std::string& why);

// A clip gives max(1, round(seconds * fps)) poses.
void load(Scene& scene, const std::string& path, int fps);

void skin(const Scene& scene, Pose pose, Posed* out);

}  // namespace peer
