// KHR_draco_mesh_compression.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gltf/accessors.h"

namespace dotbake::gltf {

struct DracoMesh {
    std::vector<std::uint32_t> indices;
    std::map<std::string, Numbers> attributes;
};

// Decodes a primitive that carries the extension.
DracoMesh decode_draco(const Field& primitive, Accessors& accessors);

}  // namespace dotbake::gltf
