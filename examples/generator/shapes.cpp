#include "shapes.h"

#include <algorithm>

#include "base/exact_math.h"

namespace dotbake {
namespace {

Mesh with_normals(Mesh mesh) {
    std::vector<glm::vec3> sums(mesh.vertices.size(), glm::vec3(0));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](int i) { return mesh.vertices[mesh.indices[first + i]].position; };
        const glm::vec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (int i = 0; i < 3; ++i) sums[mesh.indices[first + i]] += unit_or(normal, {0, 0, 0});
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        mesh.vertices[i].normal = unit_or(sums[i], {0, 1, 0});
    }
    return mesh;
}

}  // namespace

glm::quat turn(const glm::vec3& degrees) {
    return glm::normalize(glm::quat_cast(rotation_from_degrees(degrees)));
}

glm::quat turn_between(const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 start = glm::normalize(from);
    const glm::vec3 end = glm::normalize(to);
    return glm::normalize(glm::quat(1 + glm::dot(start, end), glm::cross(start, end)));
}

Mesh loft(int sides, const std::vector<Ring>& rings) {
    const auto [low, high] = std::ranges::minmax(rings, {}, &Ring::y);
    Mesh mesh;
    const auto add_triangle = [&](std::uint16_t a, std::uint16_t b, std::uint16_t c) {
        if (a != b && b != c) mesh.indices.insert(mesh.indices.end(), {a, b, c});
    };

    std::vector<std::uint16_t> below;
    for (const Ring& ring : rings) {
        std::vector<std::uint16_t> row;
        for (int side = 0; side < sides; ++side) {
            const double degrees = 360.0 * side / sides;
            const glm::vec3 position(ring.half_width * sin_degrees(degrees), ring.y,
                                     ring.half_depth * cos_degrees(degrees) + ring.z);
            const glm::vec2 uv(std::min(degrees, 360 - degrees) / 180,
                               (high.y - ring.y) / (high.y - low.y));
            if (side == 0 || ring.half_width > 0) mesh.vertices.push_back({position, uv});
            row.push_back(static_cast<std::uint16_t>(mesh.vertices.size() - 1));
        }
        for (std::size_t side = 0; side < below.size(); ++side) {
            const std::size_t next = (side + 1) % below.size();
            add_triangle(below[side], below[next], row[next]);
            add_triangle(row[next], row[side], below[side]);
        }
        below = row;
    }
    return with_normals(mesh);
}

Mesh ellipsoid(int sides, const glm::vec3& radii) {
    const int steps = sides / 2;
    std::vector<Ring> rings;
    for (int step = 0; step <= steps; ++step) {
        const auto sine = static_cast<float>(sin_degrees(180.0 * step / steps));
        const auto cosine = static_cast<float>(cos_degrees(180.0 * step / steps));
        rings.push_back({-radii.y * cosine, radii.x * sine, radii.z * sine});
    }
    Mesh mesh = loft(sides, rings);
    // Averaged normals would put a kink in a highlight near the poles.
    for (Vertex& vertex : mesh.vertices) {
        vertex.normal = glm::normalize(vertex.position / (radii * radii));
    }
    return mesh;
}

Mesh faceted(const Mesh& mesh) {
    Mesh flat;
    for (const std::uint16_t index : mesh.indices) append(flat, {{mesh.vertices[index]}, {0}});
    return with_normals(flat);
}

Mesh placed(Mesh mesh, const glm::vec3& position, const glm::quat& rotation) {
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = rotation * vertex.position + position;
        vertex.normal = rotation * vertex.normal;
    }
    return mesh;
}

void append(Mesh& whole, const Mesh& part) {
    for (const std::uint16_t index : part.indices) {
        whole.indices.push_back(static_cast<std::uint16_t>(whole.vertices.size() + index));
    }
    whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
}

}  // namespace dotbake
