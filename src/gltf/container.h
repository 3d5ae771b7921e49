// Opens a .gltf or .glb file as far as its JSON, and names other formats in its refusals.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace dotbake::gltf {

struct Container {
    std::string_view json;
    std::string_view binary;  // Empty unless the file is a GLB with a binary chunk.
};

// `extension` is in lower case, and serves only to explain a refusal.
Container split_container(std::string_view file, const std::string& extension);

// Parses the JSON, and checks its version and that we have the extensions it requires.
nlohmann::json parse_document(std::string_view text);

}  // namespace dotbake::gltf
