#include "scene/bone_extents.h"

#include <algorithm>

#include "base/exact_math.h"
#include "scene/box.h"

namespace dotbake {

Extent extent_of(std::span<const glm::vec3> points) {
    Box box;
    for (const glm::vec3& point : points) box.add(point);
    Extent extent{.center = box.center()};
    // Each arm reaches the point that lies farthest from the span of the arms before it.
    glm::mat3 axes(0);
    for (int arm = 0; arm < 3; ++arm) {
        glm::vec3 longest(0);
        for (const glm::vec3& point : points) {
            const glm::vec3 reach = point - extent.center;
            const glm::vec3 beyond = reach - axes * (reach * axes);
            if (glm::dot(beyond, beyond) <= glm::dot(longest, longest)) continue;
            longest = beyond;
            extent.arms[arm] = reach;
        }
        axes[arm] = unit_or(longest, glm::vec3(0));
    }
    return extent;
}

void order_bones(const Model& model, Mesh& mesh) {
    std::vector<std::vector<int>> on_node(model.nodes.size());
    for (int i = 0; i < std::ssize(mesh.bones); ++i) on_node[mesh.bones[i].node].push_back(i);

    std::vector<Bone> ordered;
    std::vector<int> renumbered(mesh.bones.size());
    std::vector<int> nearest(model.nodes.size(), -1);
    for (const int node : model.parents_first) {
        const int parent = model.nodes[node].parent;
        nearest[node] = parent < 0 ? -1 : nearest[parent];
        for (const int old : on_node[node]) {
            renumbered[old] = static_cast<int>(ordered.size());
            ordered.emplace_back(mesh.bones[old]).parent = nearest[node];
            nearest[node] = renumbered[on_node[node][0]];
        }
    }
    mesh.bones = std::move(ordered);
    for (Influence& influence : mesh.influences) influence.bone = renumbered[influence.bone];
    for (int& bone : mesh.triangle_bones) bone = renumbered[bone];
    for (Piece& piece : mesh.pieces) piece.bone = renumbered[piece.bone];
}

void measure_bones(Mesh& mesh) {
    const std::size_t count = mesh.bones.size();
    std::vector<float> strongest(count);
    for (const Influence& influence : mesh.influences) {
        strongest[influence.bone] =
            std::max(strongest[influence.bone], std::ranges::max(influence.weights));
    }
    // A faint pull on a far vertex says little about where the bone's part lies.
    std::vector<std::vector<glm::vec3>> carried(count);
    for (int block = 0; block + 1 < std::ssize(mesh.block_influences); ++block) {
        for (int i = mesh.block_influences[block]; i < mesh.block_influences[block + 1]; ++i) {
            const Influence& influence = mesh.influences[i];
            for (int lane = 0; lane < block_size; ++lane) {
                if (2 * influence.weights[lane] < strongest[influence.bone]) continue;
                carried[influence.bone].push_back(mesh.position(block * block_size + lane));
            }
        }
    }
    for (std::size_t i = 0; i < count; ++i) mesh.bones[i].extent = extent_of(carried[i]);
    for (const int bone : mesh.triangle_bones) ++mesh.bones[bone].triangles;
}

}  // namespace dotbake
