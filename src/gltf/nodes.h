// Reads the tree of nodes, its skins and its scenes.
#pragma once

#include "gltf/accessors.h"
#include "scene/model.h"

namespace dotbake::gltf {

// Requires the model's shapes.
void read_nodes(const Field& root, Accessors& accessors, Model& model);

}  // namespace dotbake::gltf
