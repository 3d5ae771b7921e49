// Everything that is drawn, flattened into arrays that the vector kernels read.
#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <optional>
#include <vector>

#include "scene/model.h"

namespace dotbake {

// Vertices are skinned this many at a time, and arrays are padded to allow it.
constexpr int block_size = 16;

// A few points that stand for many, when asking how far those move.
struct Extent {
    glm::vec3 center{0};
    glm::mat3 arms{0};  // From the centre to three far points.
};

// Whatever moves vertices rigidly: a joint of a skin, or a node that holds a mesh.
struct Bone {
    int node = 0;
    glm::mat4 to_node{1};  // From the space of the vertices.
    int parent = -1;       // The nearest bone above it, which comes earlier in the list.
    Extent extent;         // Of the vertices that it carries.
    int triangles = 0;     // On which it is the strongest.
};

// One bone's pull on one block of vertices.
struct Influence {
    int bone = 0;
    std::array<float, block_size> weights{};
};

// Six arrays: x, y and z of the position, then of the normal.
using VertexArrays = std::array<std::vector<float>, 6>;

// One primitive of one node.
struct Piece {
    int node = 0;
    int material = 0;
    int look = 0;
    Topology topology = Topology::triangles;
    int first_vertex = 0;
    int end_vertex = 0;
    int first_triangle = 0;
    int first_two_sided = 0;  // The triangles from here on show their backs.
    int end_triangle = 0;
    int bone = 0;                      // Tells whether the piece is mirrored.
    bool rigid = true;                 // Not skinned.
    int first_morph_weight = 0;        // In a pose.
    std::vector<VertexArrays> morphs;  // Offsets from `first_vertex` on. Arrays may be empty.
};

struct Mesh {
    std::vector<Bone> bones;
    std::vector<Piece> pieces;

    VertexArrays vertices;
    std::vector<Influence> influences;
    std::vector<int> block_influences{0};  // Where each block's start, and then their end.
    std::array<std::vector<glm::vec2>, map_kinds> uvs;  // Empty if no piece has that map.
    std::vector<glm::vec4> colors;                      // Empty if no piece has any.

    int triangle_count = 0;
    std::array<std::vector<std::int32_t>, 3> corners;
    std::vector<int> triangle_bones;  // The strongest on each triangle.

    std::vector<int> node_morph_weights;  // Where each node's weights start in a pose.
    int morph_weight_count = 0;

    [[nodiscard]] int vertex_count() const { return static_cast<int>(vertices[0].size()); }
    [[nodiscard]] glm::vec3 position(int v) const {
        return {vertices[0][v], vertices[1][v], vertices[2][v]};
    }
};

// A line or a point becomes four vertices and two triangles, which the camera spreads to the
// width of a pixel. The vertices are the start twice, then the end twice.
constexpr int stroke_vertices = 4;

// The mesh at one moment, in the world.
struct Pose {
    std::vector<glm::mat4x3> bones;
    std::vector<float> morph_weights;
};

constexpr int depth_shifts_per_pixel = 2;

// Where a bone is drawn. The screen is in pixels from the pivot: x to the right, y down and z
// toward the viewer. The shift is added after rounding, so it moves a drawing without changing it.
struct BonePlace {
    glm::mat4x3 to_screen{1};
    glm::ivec3 shift{0};

    [[nodiscard]] glm::vec3 shift_pixels() const {
        return glm::vec3(shift) / glm::vec3(1, 1, depth_shifts_per_pixel);
    }
    bool operator==(const BonePlace&) const = default;
};

// The mesh at one moment, from one direction.
struct Stance {
    std::vector<BonePlace> bones;
    std::vector<float> morph_weights;

    bool operator==(const Stance&) const = default;
};

// `a` after `b`.
inline glm::mat4x3 compose(const glm::mat4x3& a, const glm::mat4x3& b) {
    const glm::mat3 linear(a);
    return {linear * b[0], linear * b[1], linear * b[2], linear * b[3] + a[3]};
}

inline glm::vec3 transform_point(const glm::mat4x3& matrix, const glm::vec3& point) {
    return glm::mat3(matrix) * point + matrix[3];
}

inline Extent transform_extent(const glm::mat4x3& matrix, const Extent& extent) {
    return {transform_point(matrix, extent.center), glm::mat3(matrix) * extent.arms};
}

// Nothing where the matrix squashes space flat.
inline std::optional<glm::mat4x3> inverted(const glm::mat4x3& matrix) {
    const glm::dmat3 linear{glm::mat3(matrix)};
    const double size = glm::length(linear[0]) + glm::length(linear[1]) + glm::length(linear[2]);
    if (size < 1e-20 || !(glm::abs(glm::determinant(linear)) > 1e-9 * size * size * size))
        return {};
    const glm::mat3 back(glm::inverse(linear));
    return glm::mat4x3(back[0], back[1], back[2], -(back * matrix[3]));
}

}  // namespace dotbake
