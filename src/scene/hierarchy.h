// Transforms, and questions about the tree of nodes.
#pragma once

#include <span>
#include <vector>

#include "scene/model.h"

namespace dotbake {

glm::mat4 to_matrix(const Transform& transform);
Transform to_transform(const glm::mat4& matrix);  // Drops any shear.

// Turns a node's matrix, if it has one, into a transform that clips can change.
void make_movable(Node& node);

std::vector<Transform> rest_transforms(const Model& model);

// Each node's place in the world, given its transform relative to its parent.
std::vector<glm::mat4> world_matrices(const Model& model, std::span<const Transform> locals);

// True for `roots` and everything below them.
std::vector<bool> with_descendants(const Model& model, std::span<const int> roots);

// True for the joints of any skin.
std::vector<bool> joint_nodes(const Model& model);

// For each hand that holds several visible meshes, their nodes. The hand comes first.
std::vector<std::vector<int>> crowded_hands(const Model& model, const std::vector<bool>& visible);

}  // namespace dotbake
