#include "scene/hierarchy.h"

#include <algorithm>
#include <map>

#include "base/exact_math.h"
#include "base/text.h"

namespace dotbake {
namespace {

bool names_a_hand(const std::string& name) {
    return std::ranges::any_of(words_of(name), [](const std::string& word) {
        const bool hand = word.starts_with("hand") && !word.starts_with("handle");
        return hand || word.ends_with("hand") || word == "palm" || word == "wrist" ||
               word == "grip" || word == "weapon";
    });
}

}  // namespace

glm::mat4 to_matrix(const Transform& transform) {
    glm::mat4 matrix = glm::mat4_cast(transform.rotation);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
    matrix[3] = glm::vec4(transform.translation, 1);
    return matrix;
}

Transform to_transform(const glm::mat4& matrix) {
    Transform transform{.translation = matrix[3]};
    glm::mat3 axes(matrix);
    const float handedness = glm::determinant(axes) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis) {
        transform.scale[axis] = glm::length(axes[axis]) * handedness;
        axes[axis] = unit_or(axes[axis] * handedness, glm::mat3(1)[axis]);
    }
    transform.rotation = glm::normalize(glm::quat_cast(axes));
    return transform;
}

void make_movable(Node& node) {
    if (node.matrix) node.rest = to_transform(*node.matrix);
    node.matrix.reset();
}

std::vector<Transform> rest_transforms(const Model& model) {
    std::vector<Transform> locals(model.nodes.size());
    std::ranges::transform(model.nodes, locals.begin(), &Node::rest);
    return locals;
}

std::vector<glm::mat4> world_matrices(const Model& model, std::span<const Transform> locals) {
    std::vector<glm::mat4> world(model.nodes.size());
    for (const int index : model.parents_first) {
        const Node& node = model.nodes[index];
        const glm::mat4& above = node.parent < 0 ? model.placement : world[node.parent];
        world[index] = above * (node.matrix ? *node.matrix : to_matrix(locals[index]));
    }
    return world;
}

std::vector<bool> with_descendants(const Model& model, std::span<const int> roots) {
    std::vector<bool> marked(model.nodes.size());
    for (const int root : roots) marked[root] = true;
    for (const int index : model.parents_first) {
        const int parent = model.nodes[index].parent;
        if (parent >= 0 && marked[parent]) marked[index] = true;
    }
    return marked;
}

std::vector<bool> joint_nodes(const Model& model) {
    std::vector<bool> joints(model.nodes.size());
    for (const Skin& skin : model.skins) {
        for (const int joint : skin.joints) joints[joint] = true;
    }
    return joints;
}

std::vector<std::vector<int>> crowded_hands(const Model& model, const std::vector<bool>& visible) {
    // An item is a child of the hand with a mesh in or below it. Fingers are not items.
    const std::vector<bool> joints = joint_nodes(model);
    std::vector<bool> holds_mesh(model.nodes.size());
    std::map<int, std::vector<int>> items;
    std::for_each(model.parents_first.rbegin(), model.parents_first.rend(), [&](int index) {
        const Node& node = model.nodes[index];
        if (node.shape >= 0 && node.skin < 0 && visible[index]) holds_mesh[index] = true;
        if (!holds_mesh[index] || joints[index] || node.parent < 0) return;
        if (model.nodes[node.parent].shape < 0 && names_a_hand(model.nodes[node.parent].name)) {
            items[node.parent].push_back(index);
        } else {
            holds_mesh[node.parent] = true;
        }
    });
    std::vector<std::vector<int>> hands;
    for (auto& [hand, held] : items) {
        if (held.size() < 2) continue;
        std::ranges::sort(held);
        held.insert(held.begin(), hand);
        hands.push_back(held);
    }
    return hands;
}

}  // namespace dotbake
