// Tells see-through surfaces from cut-outs. Exporters mark both as blended.
#pragma once

#include <vector>

#include "paint/look.h"
#include "scene/model.h"

namespace dotbake {

// For each triangle of a blended primitive, whether it belongs to a surface that is mostly
// half transparent. A leaf card is mostly solid or clear, with a soft edge between.
std::vector<bool> find_glass(const Primitive& primitive, const Look& look);

}  // namespace dotbake
