// Simple shapes to build test models from.
#pragma once

#include <string>
#include <vector>

#include "base/color.h"
#include "gltf_document.h"

namespace dotbake::test {

using Json = nlohmann::json;

struct Geometry {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;  // These two may be empty.
    std::vector<glm::vec2> uvs;
    std::vector<std::uint32_t> indices;
};

// Faces +Z, with the texture upright. Its corners run anticlockwise from the bottom left.
Geometry quad(glm::vec2 low, glm::vec2 high, float z = 0);
Geometry box(const glm::vec3& low, const glm::vec3& high);
Geometry ball(const glm::vec3& center, float radius, int segments = 48);

Geometry transformed(Geometry geometry, const glm::mat4& matrix);
void append(Geometry& geometry, const Geometry& more);

// A matt material of that sRGB colour.
Json matt(Rgba color);

// Adds a material, a mesh and a node, and returns the node.
int add_part(GltfDocument& document, const std::string& name, const Geometry& geometry,
             const Json& material);

// The first primitive of a node's mesh, to be edited.
Json& primitive_of(GltfDocument& document, int node);

constexpr Rgba red{200, 40, 40, 255};
constexpr Rgba green{40, 170, 60, 255};
constexpr Rgba blue{50, 80, 210, 255};
constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba black{0, 0, 0, 255};

}  // namespace dotbake::test
