// Turns the recipe's words for soft normals into new normals for the pieces that ask for them.
#pragma once

#include <span>

#include "paint/look.h"
#include "scene/assemble.h"

namespace dotbake {

void soften_pieces(const Model& model, std::span<const Look> looks, std::span<PieceRequest> pieces);

}  // namespace dotbake
