// Reads materials, textures and samplers. This is the one place that sees tinygltf's types.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "scene/model.h"

namespace dotbake::gltf {

// The document's materials, followed by glTF's default one. A texture without an image gets the
// index just past the document's images.
std::vector<Material> read_materials(const nlohmann::json& document);

}  // namespace dotbake::gltf
