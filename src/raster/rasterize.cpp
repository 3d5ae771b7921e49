#include "raster/rasterize.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/rasterize.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/cutout.h"
#include "raster/lanes.h"
#include "raster/setup.h"

HWY_BEFORE_NAMESPACE();
namespace dotbake::HWY_NAMESPACE {

// One vector holds a strip of a block: all four rows of it, two, one, or a single sample.
HWY_INLINE int strip_width() {
    return std::min(lanes(), block_side);
}
HWY_INLINE int strip_height() {
    return std::max(lanes() / block_side, 1);
}

struct Target {
    SampleBlock* samples;
    int blocks_per_row;
    glm::ivec2 origin;  // The tile's first sample.
    std::array<std::int32_t, most_lanes> quarters;
};

HWY_INLINE I at_lanes(const Planes& planes, int plane, int lane, I across, I down) {
    return hn::Add(splat(planes.start[plane][lane]), dot2(splat(planes.per_x[plane][lane]), across,
                                                          splat(planes.per_y[plane][lane]), down));
}

// Draws one triangle, strip by strip across its bounding box.
template <bool HasHoles>
HWY_INLINE void fill(const Setups& setups, int lane, std::int32_t owner, bool varied,
                     const Cutout* cutout, const Target& target) {
    const I across = hn::And(hn::Iota(DI(), 0), splat(block_side - 1));
    const I down = hn::ShiftRight<2>(hn::Iota(DI(), 0));
    const Planes& planes = setups.planes;
    const int left = setups.left[lane];
    const int right = setups.right[lane];
    const int top = setups.top[lane];

    for (int y = top; y <= setups.bottom[lane]; y += strip_height()) {
        const I rows = hn::Add(down, splat(y - top));
        I edge0 = at_lanes(planes, 0, lane, across, rows);
        I edge1 = at_lanes(planes, 1, lane, across, rows);
        I edge2 = at_lanes(planes, 2, lane, across, rows);
        I depth = at_lanes(planes, 3, lane, across, rows);
        SampleBlock* const row = target.samples + (y >> 2) * target.blocks_per_row;
        for (int x = left; x <= right; x += strip_width()) {
            SampleBlock& block = row[x >> 2];
            const int first = lanes() == most_lanes ? 0 : (y & 3) * block_side + (x & 3);
            const I old_depth = load(&block.depth[first]);
            const I outside =
                hn::Or(hn::Or(edge0, edge1), hn::Or(edge2, hn::Sub(depth, old_depth)));
            IntMask wins = hn::Gt(outside, splat(-1));
            if constexpr (HasHoles) {
                if (!hn::AllFalse(DI(), wins)) {
                    const glm::ivec2 sample = target.origin + glm::ivec2(x, y);
                    wins = hn::And(wins, is_solid(*cutout, hn::Add(across, splat(sample.x)),
                                                  hn::Add(down, splat(sample.y))));
                }
            }
            const I marked = hn::Or(splat(owner), hn::And(load(&target.quarters[first]),
                                                          splat(varied ? owner_quarter : 0)));
            store(hn::IfThenElse(wins, depth, old_depth), &block.depth[first]);
            store(hn::IfThenElse(wins, marked, load(&block.owner[first])), &block.owner[first]);
            const I step = splat(strip_width());
            edge0 = hn::Add(edge0, times(splat(planes.per_x[0][lane]), step));
            edge1 = hn::Add(edge1, times(splat(planes.per_x[1][lane]), step));
            edge2 = hn::Add(edge2, times(splat(planes.per_x[2][lane]), step));
            depth = hn::Add(depth, times(splat(planes.per_x[3][lane]), step));
        }
    }
}

void rasterize_tile(const RasterScene& scene, const Projection& projection, int samples,
                    SampleTile& tile) {
    const Rect window = scaled(tile.blocks, block_side);
    Target target{tile.samples.data(), tile.blocks.width(), {window.left, window.top}, {}};
    const int quarter_side = std::max(samples / 2, 1);
    for (int i = 0; i < most_lanes; ++i)
        target.quarters[i] = i % 4 / quarter_side % 2 + 2 * (i / 4 / quarter_side % 2);

    Setups setups;
    for (const Batch& batch : projection.batches) {
        const PieceRules& rules = scene.rules[batch.piece];
        for (int first = batch.first_triangle; first < batch.end_triangle; first += lanes()) {
            unsigned alive = set_up(scene.mesh, projection, batch, first, window,
                                    {strip_width(), strip_height()}, setups);
            for (; alive != 0; alive &= alive - 1) {
                const int lane = std::countr_zero(alive);
                const int triangle = first + lane;
                const TriangleDetail detail =
                    scene.details[triangle < scene.mesh.triangle_count
                                      ? triangle
                                      : source_triangle(scene.mesh, projection, triangle)];
                const std::int32_t owner =
                    triangle << owner_shift |
                    (rules.turn_back_normals ? setups.back_face[lane] & owner_back_face : 0);
                if (rules.cutout == nullptr) {
                    fill<false>(setups, lane, owner, detail.varied, nullptr, target);
                } else {
                    const Cutout cutout =
                        make_cutout(scene.mesh, projection, triangle, rules, detail.texture_level);
                    fill<true>(setups, lane, owner, detail.varied, &cutout, target);
                }
            }
        }
    }
}

}  // namespace dotbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dotbake {

HWY_EXPORT(rasterize_tile);

std::vector<Rect> tiles_covering(const Rect& pixels, int samples) {
    if (pixels.empty()) return {};
    const Rect area = scaled(pixels, samples);
    const Rect blocks{floor_divide(area.left, block_side), floor_divide(area.top, block_side),
                      -floor_divide(-area.right, block_side),
                      -floor_divide(-area.bottom, block_side)};
    const int columns = (blocks.width() + tile_blocks - 1) / tile_blocks;
    const int rows = (blocks.height() + tile_blocks - 1) / tile_blocks;
    const auto x = [&](int column) { return blocks.left + blocks.width() * column / columns; };
    const auto y = [&](int row) { return blocks.top + blocks.height() * row / rows; };
    std::vector<Rect> tiles;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            tiles.push_back({x(column), y(row), x(column + 1), y(row + 1)});
    }
    return tiles;
}

void rasterize(const RasterScene& scene, const Projection& projection, int samples,
               const Rect& blocks, SampleTile& tile) {
    tile.blocks = blocks;
    if (tile.samples.size() < blocks.area()) tile.samples.resize(blocks.area());
    HWY_DYNAMIC_DISPATCH(rasterize_tile)(scene, projection, samples, tile);
}

}  // namespace dotbake
#endif
