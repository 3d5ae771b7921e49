#include "scene/soft_normals.h"

#include <algorithm>
#include <map>

#include "base/disjoint_sets.h"
#include "base/exact_math.h"
#include "scene/box.h"

namespace dotbake {
namespace {

// Cards whose boxes overlap make a clump. A coarse grid finds the overlaps in linear time.
std::vector<glm::vec3> clump_centers(std::span<const Primitive* const> part, const Box& bounds,
                                     int vertices) {
    constexpr int cells = 48;
    const float per_cell = cells / std::max(bounds.longest_side(), 1e-20F);
    const auto cell_of = [&](const glm::vec3& point) {
        return glm::ivec3(glm::clamp((point - bounds.low) * per_cell, 0.F, cells - 1.F));
    };
    DisjointSets clumps(vertices);
    std::vector<int> owners(std::size_t{cells} * cells * cells, -1);
    const auto claim = [&](const Box& box, int vertex) {
        const glm::ivec3 low = cell_of(box.low);
        const glm::ivec3 size = cell_of(box.high) - low + 1;
        for (int i = 0; i < size.x * size.y * size.z; ++i) {
            const glm::ivec3 cell =
                low + glm::ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y);
            int& owner = owners[(cell.z * cells + cell.y) * cells + cell.x];
            if (owner >= 0) clumps.join(owner, vertex);
            owner = vertex;
        }
    };
    int first = 0;
    for (const Primitive* primitive : part) {
        const auto corners = static_cast<std::size_t>(primitive->topology);
        for (std::size_t i = 0; i < primitive->indices.size(); i += corners) {
            const int lead = first + static_cast<int>(primitive->indices[i]);
            Box box;
            for (const std::uint32_t index : std::span(primitive->indices).subspan(i, corners)) {
                box.add(primitive->positions[index]);
                clumps.join(lead, first + static_cast<int>(index));
            }
            claim(box, lead);
        }
        first += static_cast<int>(primitive->positions.size());
    }

    std::map<int, Box> boxes;
    int vertex = 0;
    for (const Primitive* primitive : part) {
        for (const glm::vec3& position : primitive->positions)
            boxes[clumps.find(vertex++)].add(position);
    }
    // A few stray leaves belong to the nearest real clump.
    float largest = 0;
    for (const auto& [clump, box] : boxes) largest = std::max(largest, box.longest_side());
    std::vector<glm::vec3> real;
    for (const auto& [clump, box] : boxes) {
        if (box.longest_side() >= 0.35F * largest) real.push_back(box.center());
    }
    std::map<int, glm::vec3> chosen;
    for (const auto& entry : boxes) {
        chosen[entry.first] = std::ranges::min(real, {}, [&](const glm::vec3& center) {
            return glm::distance(center, entry.second.center());
        });
    }
    std::vector<glm::vec3> centers(vertices);
    for (int i = 0; i < vertices; ++i) centers[i] = chosen[clumps.find(i)];
    return centers;
}

}  // namespace

std::vector<std::vector<glm::vec3>> soft_normals(std::span<const Primitive* const> part,
                                                 const Softening& softening) {
    using Target = Softening::Target;
    Box bounds;
    int vertices = 0;
    for (const Primitive* primitive : part) {
        for (const glm::vec3& position : primitive->positions) bounds.add(position);
        vertices += static_cast<int>(primitive->positions.size());
    }
    const std::vector<glm::vec3> centers =
        softening.target == Target::clumps
            ? clump_centers(part, bounds, vertices)
            : std::vector(vertices,
                          softening.target == Target::bounds ? bounds.center() : softening.vector);

    std::vector<std::vector<glm::vec3>> result;
    auto center = centers.begin();
    for (const Primitive* primitive : part) {
        std::vector<glm::vec3>& normals = result.emplace_back(primitive->normals);
        for (std::size_t i = 0; i < normals.size(); ++i, ++center) {
            const glm::vec3 outward = softening.target == Target::up
                                          ? softening.vector
                                          : primitive->positions[i] - *center;
            const glm::vec3 target = unit_or(outward, normals[i]);
            normals[i] = unit_or(glm::mix(normals[i], target, softening.blend), target);
        }
    }
    return result;
}

}  // namespace dotbake
