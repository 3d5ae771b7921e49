// EXT_meshopt_compression.
#pragma once

#include <string_view>

#include "base/files.h"
#include "gltf/field.h"

namespace dotbake::gltf {

// Decodes the bytes of the buffer view that carries `extension`.
Bytes decode_meshopt(const Field& extension, std::string_view compressed);

}  // namespace dotbake::gltf
