// Finds closed surfaces. Blender marks most materials double-sided, yet the inside of a closed
// surface is never seen, so its back faces need not be drawn.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

#include "scene/mesh.h"

namespace dotbake {

// For each vertex, the first one at the same position.
std::vector<int> weld(std::span<const glm::vec3> positions);

// As above, for the vertices of a piece, counted from its first.
std::vector<int> weld_piece(const Mesh& mesh, const Piece& piece);

// For each triangle of a piece, a number from 0 up that it shares with all that it is connected
// to through `welded` vertices.
std::vector<int> connected_groups(const Mesh& mesh, const Piece& piece,
                                  const std::vector<int>& welded);

// For each triangle, whether it belongs to a watertight shell that faces outward.
std::vector<bool> in_closed_shells(std::span<const glm::vec3> positions,
                                   std::span<const std::uint32_t> indices);

}  // namespace dotbake
