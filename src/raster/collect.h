// Turns the samples of a tile into fragments.
#pragma once

#include "raster/rasterize.h"
#include "scene/fragments.h"

namespace dotbake {

// Also clears the tile for its next use.
void collect_fragments(const Mesh& mesh, const Projection& projection, const Lens& lens,
                       SampleTile& tile, Fragments& out);

}  // namespace dotbake
