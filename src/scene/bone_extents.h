// The last steps of assembly: the order of the bones, and the space that each one fills.
#pragma once

#include <span>

#include "scene/mesh.h"
#include "scene/model.h"

namespace dotbake {

Extent extent_of(std::span<const glm::vec3> points);

// Renumbers the bones so that parents come first, and links each to its parent.
void order_bones(const Model& model, Mesh& mesh);

// Sets each bone's extent and its count of triangles.
void measure_bones(Mesh& mesh);

}  // namespace dotbake
