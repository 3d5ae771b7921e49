// Finds closed surfaces. Blender marks most materials double-sided, yet the inside of a closed
// surface is never seen, so its back faces need not be drawn.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace dotbake {

// For each vertex, the first one at the same position.
std::vector<int> weld(std::span<const glm::vec3> positions);

// For each triangle, whether it belongs to a watertight shell that faces outward.
std::vector<bool> in_closed_shells(std::span<const glm::vec3> positions,
                                   std::span<const std::uint32_t> indices);

}  // namespace dotbake
