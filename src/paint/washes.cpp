#include "paint/washes.h"

#include <algorithm>
#include <unordered_map>

#include "base/disjoint_sets.h"
#include "base/parallel.h"
#include "paint/survey.h"
#include "scene/box.h"
#include "scene/shells.h"

namespace dotbake {
namespace {

struct Island {
    Box colors;
    glm::dvec4 sum{0};  // Of colours times area, then of area.
    bool smooth = true;
};

// Joins the vertices of triangles that meet both in space and in the texture.
DisjointSets join_islands(const Mesh& mesh, const Piece& piece) {
    std::vector<glm::vec3> keys;
    for (int v = piece.first_vertex; v < piece.end_vertex; ++v) keys.push_back(mesh.position(v));
    std::vector<int> welded = weld(keys);
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::size_t v = piece.first_vertex + i;
        const glm::vec4 color = mesh.colors.empty() ? glm::vec4(0) : mesh.colors[v];
        const glm::vec2 uv = mesh.uvs[color_map].empty() ? glm::vec2(0) : mesh.uvs[color_map][v];
        keys[i] = {welded[i], uv + glm::vec2(color.r + 3 * color.b, color.g)};
    }
    welded = weld(keys);
    DisjointSets islands(keys.size());
    for (int triangle = piece.first_triangle; triangle < piece.end_triangle; ++triangle) {
        const int first = mesh.corners[0][triangle] - piece.first_vertex;
        for (const auto& corners : mesh.corners)
            islands.join(first, welded[corners[triangle] - piece.first_vertex]);
    }
    return islands;
}

// A gradient looks much the same as a blend of the triangle's corners. A pattern does not.
void add_triangle(const Mesh& mesh, const Look& look, int triangle, Island& island) {
    const auto color_at = [&](const glm::vec2& weights) {
        return to_unit(surface_color(mesh, look, {triangle, weights, 0}));
    };
    const glm::mat3 corners(color_at({0.02F, 0.02F}), color_at({0.96F, 0.02F}),
                            color_at({0.02F, 0.96F}));
    for_each_part_of_triangle(2, [&](const glm::vec2& weights) {
        const glm::vec3 off =
            glm::abs(color_at(weights) - corners * glm::vec3(1 - weights.x - weights.y, weights));
        island.smooth &= std::max({off.r, off.g, off.b}) < 0.07F;
    });
    const glm::vec3 first = mesh.position(mesh.corners[0][triangle]);
    const double area =
        glm::length(glm::cross(glm::dvec3(mesh.position(mesh.corners[1][triangle]) - first),
                               glm::dvec3(mesh.position(mesh.corners[2][triangle]) - first)));
    for (int k = 0; k < 3; ++k) {
        island.colors.add(corners[k]);
        island.sum += glm::dvec4(corners[k], 1) * area;
    }
}

// A gradient from one hue to another, or from light to dark, is meant to be seen.
Wash wash_of(const Island& island) {
    if (!island.smooth || !(island.sum.w > 0)) return {};
    const glm::vec3 range = island.colors.size();
    const float widest = std::max({range.r, range.g, range.b});
    if (widest > 0.45F || widest - std::min({range.r, range.g, range.b}) > 0.25F) return {};
    constexpr float margin = 0.03F;
    return {from_unit(island.colors.low - margin), from_unit(island.colors.high + margin),
            from_unit(glm::dvec3(island.sum) / island.sum.w)};
}

void wash_piece(const Mesh& mesh, const Look& look, const Piece& piece, std::vector<Wash>& washes) {
    DisjointSets sets = join_islands(mesh, piece);
    std::unordered_map<int, Island> islands;
    const auto island_of = [&](int triangle) -> Island& {
        return islands[sets.find(mesh.corners[0][triangle] - piece.first_vertex)];
    };
    for (int triangle = piece.first_triangle; triangle < piece.end_triangle; ++triangle) {
        if (Island& island = island_of(triangle); island.smooth)
            add_triangle(mesh, look, triangle, island);
    }
    for (int triangle = piece.first_triangle; triangle < piece.end_triangle; ++triangle)
        washes[triangle] = wash_of(island_of(triangle));
}

}  // namespace

std::vector<Wash> find_washes(const Mesh& mesh, std::span<const Look> looks) {
    std::vector<Wash> washes(mesh.triangle_count);
    parallel_for(static_cast<int>(mesh.pieces.size()), [&](int index) {
        const Look& look = looks[mesh.pieces[index].look];
        const bool can_vary = look.textures[color_map] || !mesh.colors.empty();
        if (can_vary && look.settings.style == Style::pixel && !look.flat())
            wash_piece(mesh, look, mesh.pieces[index], washes);
    });
    return washes;
}

}  // namespace dotbake
