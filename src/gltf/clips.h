// Reads glTF animations.
#pragma once

#include "gltf/accessors.h"
#include "scene/model.h"

namespace dotbake::gltf {

// Requires the model's nodes and shapes. Warns of channels that animate anything else.
void read_clips(const Field& animations, Accessors& accessors, Model& model);

}  // namespace dotbake::gltf
