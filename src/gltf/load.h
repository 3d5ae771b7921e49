// Turns a .glb, .gltf or .vrm file into a model, checking everything once.
#pragma once

#include <filesystem>
#include <string_view>

#include "base/limits.h"
#include "scene/model.h"

namespace dotbake {

// An unreadable file is reported at `asked_at`, if given.
Model load_model(const std::filesystem::path& file, const std::string& asked_at = "");

// As above, from the file's contents. URIs are resolved against the file's folder.
Model parse_model(std::string_view contents, const std::filesystem::path& file,
                  std::size_t most_numbers = limits::model_numbers);

}  // namespace dotbake
