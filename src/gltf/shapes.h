// Reads glTF meshes: every topology becomes a plain list, and missing normals are made.
#pragma once

#include "gltf/accessors.h"
#include "scene/model.h"

namespace dotbake::gltf {

// Requires the model's materials and their variants, with the default material last.
Shape read_shape(const Field& mesh, const Model& model, Accessors& accessors);

}  // namespace dotbake::gltf
