// Builds meshes from a few simple shapes.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <vector>

namespace dotbake {

// Models are drawn in dots, and written in metres. A dot is about one pixel of the hero's sprite.
constexpr float meters_per_dot = 1.F / 32;

struct Vertex {
    glm::vec3 position{};
    glm::vec2 uv{};
    glm::vec3 normal{};
    glm::u16vec4 joints{};
    glm::vec4 weights{};  // All zero in a mesh without a skin.
};

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;
};

// A level ellipse. With no width it is a point, which closes the shape.
struct Ring {
    float y = 0;
    float half_width = 0;
    float half_depth = half_width;
    float z = 0;
};

// Turns about x, then y, then z.
glm::quat turn(const glm::vec3& degrees);

// The shortest turn between two directions, which must not be opposite.
glm::quat turn_between(const glm::vec3& from, const glm::vec3& to);

// A smooth surface through `rings`, listed from the bottom up. u runs from the front to the back
// along both sides, so that there is no seam, and v from the top down.
Mesh loft(int sides, const std::vector<Ring>& rings);
Mesh ellipsoid(int sides, const glm::vec3& radii);

// Gives each triangle its own flat normal.
Mesh faceted(const Mesh& mesh);

Mesh placed(Mesh mesh, const glm::vec3& position, const glm::quat& rotation = {1, 0, 0, 0});
void append(Mesh& whole, const Mesh& part);

}  // namespace dotbake
