// Puts meshes, materials and nodes into a glTF document, turning dots into metres.
#pragma once

#include <string>

#include "gltf_document.h"
#include "image/image.h"
#include "shapes.h"

namespace dotbake {

struct Finish {
    std::string name;
    Rgba color{255, 255, 255, 255};
    float roughness = 1;
    float metallic = 0;
    const Image* texture = nullptr;
};

constexpr Rgba rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
            static_cast<std::uint8_t>(hex), 255};
}

int add_material(GltfDocument& document, const Finish& finish);

// Writes the vertices, and returns the primitive that draws them.
nlohmann::json add_primitive(GltfDocument& document, const Mesh& mesh, int material);

// A node at `position` within `parent`, or at the top of the scene where that is `no_parent`.
constexpr int no_parent = -1;
int add_node(GltfDocument& document, const std::string& name, int parent,
             const glm::vec3& position = {0, 0, 0});

// A node with a mesh of its own.
int add_part(GltfDocument& document, const std::string& name, int parent,
             const std::vector<nlohmann::json>& primitives, const glm::vec3& position = {0, 0, 0});

}  // namespace dotbake
