#include "scene/face_normals.h"

#include <numeric>

#include "base/exact_math.h"

namespace dotbake {
namespace {

constexpr glm::vec3 up(0, 1, 0);

template <typename T>
void unshare(std::vector<T>& values, const std::vector<std::uint32_t>& indices,
             std::size_t each = 1) {
    if (values.empty()) return;
    std::vector<T> copies;
    copies.reserve(indices.size() * each);
    for (const std::size_t index : indices) {
        for (std::size_t i = 0; i < each; ++i) copies.push_back(values[index * each + i]);
    }
    values = std::move(copies);
}

void unshare_vertices(Primitive& primitive) {
    unshare(primitive.positions, primitive.indices);
    unshare(primitive.colors, primitive.indices);
    unshare(primitive.weights, primitive.indices, primitive.weights_per_vertex);
    for (auto& uvs : primitive.uv_sets) unshare(uvs, primitive.indices);
    for (MorphTarget& target : primitive.targets) unshare(target.positions, primitive.indices);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
}

std::vector<glm::vec3> normals_from_faces(const std::vector<glm::vec3>& positions,
                                          const std::vector<std::uint32_t>& indices) {
    std::vector<glm::vec3> normals(positions.size(), glm::vec3(0));
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const glm::vec3 corner = positions[indices[i]];
        const glm::vec3 normal =
            glm::cross(positions[indices[i + 1]] - corner, positions[indices[i + 2]] - corner);
        for (std::size_t k = 0; k < 3; ++k) normals[indices[i + k]] += normal;
    }
    for (glm::vec3& normal : normals) normal = unit_or(normal, up);
    return normals;
}

void shade_flat(Primitive& primitive) {
    unshare_vertices(primitive);
    primitive.normals = normals_from_faces(primitive.positions, primitive.indices);
    for (MorphTarget& target : primitive.targets) {
        target.normals.clear();
        if (target.positions.empty()) continue;
        std::vector<glm::vec3> morphed = primitive.positions;
        for (std::size_t i = 0; i < morphed.size(); ++i) morphed[i] += target.positions[i];
        target.normals = normals_from_faces(morphed, primitive.indices);
        for (std::size_t i = 0; i < morphed.size(); ++i) target.normals[i] -= primitive.normals[i];
    }
}

}  // namespace

void complete_normals(Primitive& primitive) {
    const bool has_faces = primitive.topology == Topology::triangles;
    if (primitive.normals.empty() && has_faces) return shade_flat(primitive);
    primitive.normals.resize(primitive.positions.size(), up);
    std::vector<glm::vec3> from_faces;
    for (std::size_t i = 0; i < primitive.normals.size(); ++i) {
        glm::vec3& normal = primitive.normals[i];
        if (normal == glm::vec3(0) && has_faces) {
            if (from_faces.empty())
                from_faces = normals_from_faces(primitive.positions, primitive.indices);
            normal = from_faces[i];
        }
        normal = unit_or(normal, up);
    }
}

}  // namespace dotbake
