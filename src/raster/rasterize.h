// Finds the nearest triangle at every sample of a tile.
//
// A sample on an edge belongs to the triangle for which that is a top or left edge, so triangles
// that share an edge cover it exactly once. At equal depth the later triangle wins.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/sampler.h"
#include "image/texture.h"
#include "raster/projection.h"
#include "scene/fragments.h"

namespace dotbake {

// The longest side of a tile, in blocks. Within one, edge functions fit 32 bits.
constexpr int tile_blocks = 96;

// A sample's owner is `triangle << owner_shift`, with these in the bits below.
constexpr int owner_shift = 3;
constexpr int owner_back_face = 4;  // The normal is to be turned around.
constexpr int owner_quarter = 3;    // Which quarter of its pixel, for a varied triangle.

struct alignas(64) SampleBlock {
    std::array<std::int32_t, 16> depth;  // Row by row. 0 where nothing is drawn.
    std::array<std::int32_t, 16> owner;
};

struct SampleTile {
    Rect blocks;
    std::vector<SampleBlock> samples;  // All depths are 0 between uses.
};

struct PieceRules {
    const Texture* cutout = nullptr;  // If set, samples with less alpha than the cut-off are holes.
    Sampler sampler;
    float alpha_cutoff = 0;
    bool turn_back_normals = true;
};

struct RasterScene {
    const Mesh& mesh;
    std::span<const PieceRules> rules;
    std::span<const TriangleDetail> details;
};

// Tiles, in blocks, that together cover `pixels`.
std::vector<Rect> tiles_covering(const Rect& pixels, int samples);

void rasterize(const RasterScene& scene, const Projection& projection, int samples,
               const Rect& blocks, SampleTile& tile);

}  // namespace dotbake
