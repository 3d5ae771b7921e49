// Takes clips from another file.
#pragma once

#include "scene/model.h"

namespace dotbake {

// Adds the clips of `source`, bound by joint name whatever its prefix. The model keeps its own
// proportions. Errors are placed at `asked_at`.
void add_clips(const Model& source, const std::string& asked_at, Model& model);

}  // namespace dotbake
