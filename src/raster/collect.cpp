#include "raster/collect.h"

#include <algorithm>
#include <bit>

#include "raster/perspective.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/collect.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace dotbake::HWY_NAMESPACE {

// A bit for each of a block's sixteen values that equals `value`.
HWY_INLINE unsigned equal_samples(const std::int32_t* values, std::int32_t value) {
    unsigned bits = 0;
    for (int i = 0; i < most_lanes; i += lanes())
        bits |= mask_bits(hn::Eq(load(values + i), splat(value))) << i;
    return bits;
}

void make_room(Fragments& out, std::size_t count) {
    if (out.pixel.size() >= count) return;
    for (auto* list : {&out.pixel, &out.triangle, &out.votes}) list->resize(2 * count);
    for (auto& list : out.weights) list.resize(2 * count);
    for (auto& list : out.slope) list.resize(2 * count);
    for (auto& list : out.normal) list.resize(2 * count);
    out.depth.resize(2 * count);
}

// Lists the distinct owners in each pixel. Until `interpolate` has run, `triangle` holds the
// owner and `votes` the samples' bits below the block's column and row.
void find_owners(int samples, SampleTile& tile, Fragments& out) {
    const int split = samples == 4 ? 0 : samples == 2 ? 1 : 2;  // A block is 2^split pixels wide.
    const unsigned first_pixel = samples == 4 ? 0xFFFF : samples == 2 ? 0x33 : 1;
    const int inside = (1 << split) - 1;
    out.rect = scaled(tile.blocks, 1 << split);
    const int width = out.rect.width();
    int count = 0;
    for (int y = 0; y < out.rect.height(); ++y) {
        make_room(out, static_cast<std::size_t>(count) +
                           static_cast<std::size_t>(width + 1) * most_lanes);
        std::int32_t* const pixels = out.pixel.data();
        std::int32_t* const owners = out.triangle.data();
        std::int32_t* const places = out.votes.data();
        SampleBlock* const row =
            &tile.samples[static_cast<std::size_t>(y >> split) * tile.blocks.width()];
        for (int x = 0; x < width; ++x) {
            SampleBlock& block = row[x >> split];
            const unsigned own = first_pixel
                                 << samples * ((y & inside) * block_side + (x & inside));
            const std::int32_t place = (y >> split) << 24 | (x >> split) << 16;
            for (unsigned left = own & ~equal_samples(block.depth.data(), 0); left != 0; ++count) {
                const std::int32_t owner = block.owner[std::countr_zero(left)];
                const unsigned same = left & equal_samples(block.owner.data(), owner);
                pixels[count] = y * width + x;
                owners[count] = owner;
                places[count] = place | static_cast<std::int32_t>(same);
                left ^= same;
            }
            if ((x & y & inside) == inside) block.depth = {};
        }
    }
    out.count = count;
    std::fill_n(&out.triangle[count], most_lanes, 0);
    std::fill_n(&out.votes[count], most_lanes, 1);
}

// The sum of the four 4-bit fields in each lane.
HWY_INLINE I sum_nibbles(I nibbles) {
    const I pairs = hn::Add(hn::And(nibbles, splat(0x0F0F)),
                            hn::And(hn::ShiftRight<4>(nibbles), splat(0x0F0F)));
    return hn::And(hn::Add(pairs, hn::ShiftRight<8>(pairs)), splat(0xFF));
}

// Grid units from a block's edge to the middle of `count` samples whose positions add up to `sum`.
HWY_INLINE I middle_of(I sum, I count, I block) {
    const I inside =
        hn::NearestInt(hn::Div(to_float(hn::ShiftLeft<sample_shift>(sum)), to_float(count)));
    return hn::Add(hn::Add(inside, splat(sample_units / 2)),
                   hn::ShiftLeft<sample_shift + 2>(block));
}

template <int Axis>
HWY_INLINE F normal_field(I packed) {
    return to_float(
        hn::ShiftRight<32 - normal_bits>(hn::ShiftLeft<32 - (Axis + 1) * normal_bits>(packed)));
}

template <int Axis>
HWY_INLINE F blended_normal(I n0, I n1, I n2, F w0, F w1, F w2) {
    return dot3(normal_field<Axis>(n0), normal_field<Axis>(n1), normal_field<Axis>(n2), w0, w1, w2);
}

HWY_INLINE F unit_range(F value) {
    return hn::Min(hn::Max(value, splat(0.F)), splat(1.F));
}

void interpolate(const Mesh& mesh, const Projection& projection, const Lens& lens,
                 const Rect& blocks, Fragments& out) {
    const auto& corners = projection.corners(mesh);
    const auto& grid = projection.vertices.grid;
    const std::int32_t* const normals = projection.vertices.normals.data();
    for (int i = 0; i < out.count; i += lanes()) {
        const I owner = load(&out.triangle[i]);
        const I place = load(&out.votes[i]);
        // Each 4-bit field is one row of samples. These are its count, and the sum of its columns.
        const I ones = splat(0x1111);
        const I second = hn::And(hn::ShiftRight<1>(place), ones),
                third = hn::And(hn::ShiftRight<2>(place), ones),
                fourth = hn::And(hn::ShiftRight<3>(place), ones);
        const I counts = hn::Add(hn::Add(hn::And(place, ones), second), hn::Add(third, fourth));
        const I columns =
            hn::Add(hn::Add(second, fourth), hn::ShiftLeft<1>(hn::Add(third, fourth)));
        const I rows = hn::Add(hn::And(counts, splat(0xF0F0)),
                               hn::ShiftLeft<1>(hn::And(counts, splat(0xFF00))));
        const I count = sum_nibbles(counts);
        const I x =
            middle_of(sum_nibbles(columns), count,
                      hn::Add(hn::And(hn::ShiftRight<16>(place), splat(0xFF)), splat(blocks.left)));
        const I y = middle_of(sum_nibbles(rows), count,
                              hn::Add(hn::ShiftRight<24>(place), splat(blocks.top)));

        const I triangle = hn::ShiftRight<owner_shift>(owner);
        const I v0 = gather(corners[0].data(), triangle), v1 = gather(corners[1].data(), triangle),
                v2 = gather(corners[2].data(), triangle);
        const I x0 = gather(grid[0].data(), v0), y0 = gather(grid[1].data(), v0),
                z0 = gather(grid[2].data(), v0);
        const F run1 = to_float(hn::Sub(gather(grid[0].data(), v1), x0)),
                rise1 = to_float(hn::Sub(gather(grid[1].data(), v1), y0));
        const F run2 = to_float(hn::Sub(gather(grid[0].data(), v2), x0)),
                rise2 = to_float(hn::Sub(gather(grid[1].data(), v2), y0));
        const F across = to_float(hn::Sub(x, x0)), down = to_float(hn::Sub(y, y0));
        const F area = dot2(run1, rise2, hn::Neg(run2), rise1);
        const F per_area = hn::IfThenElseZero(hn::Ne(area, splat(0.F)), hn::Div(splat(1.F), area));
        F w1 = unit_range(hn::Mul(dot2(across, rise2, hn::Neg(run2), down), per_area));
        F w2 = hn::Min(unit_range(hn::Mul(dot2(run1, down, hn::Neg(across), rise1), per_area)),
                       hn::Sub(splat(1.F), w1));
        F w0 = hn::Sub(hn::Sub(splat(1.F), w1), w2);

        const F climb1 = to_float(hn::Sub(gather(grid[2].data(), v1), z0));
        const F climb2 = to_float(hn::Sub(gather(grid[2].data(), v2), z0));
        F per_pixel = hn::Mul(
            per_area, splat(static_cast<float>(lens.units_per_pixel()) / depth_units_per_pixel));
        const F climb = dot2(w1, climb1, w2, climb2);
        // Rounded to a power of two, depths subtract exactly wherever the drawing is moved.
        const I depth_units = hn::Add(hn::Sub(z0, splat(depth_zero)), hn::NearestInt(climb));
        F depth =
            hn::Mul(to_float(hn::ShiftRight<9>(depth_units)), splat(512.F / depth_units_per_pixel));
        if (lens.perspective()) {
            const float* const zoom = projection.zoom.data();
            w0 = hn::Mul(w0, gather(zoom, v0)), w1 = hn::Mul(w1, gather(zoom, v1)),
            w2 = hn::Mul(w2, gather(zoom, v2));
            const F per_zoom =
                hn::Div(splat(1.F), hn::Max(hn::Add(hn::Add(w0, w1), w2), splat(1e-9F)));
            w0 = hn::Mul(w0, per_zoom), w1 = hn::Mul(w1, per_zoom), w2 = hn::Mul(w2, per_zoom);
            depth = hn::Mul(splat(lens.eye_pixels), hn::Sub(splat(1.F), per_zoom));
            per_pixel = hn::Mul(hn::Mul(per_pixel, splat(lens.eye_pixels / depth_per_zoom(lens))),
                                hn::Mul(per_zoom, per_zoom));
        }

        const I n0 = gather(normals, v0), n1 = gather(normals, v1), n2 = gather(normals, v2);
        const F scale = hn::IfThenElse(float_mask(hn::TestBit(owner, splat(owner_back_face))),
                                       splat(-1 / normal_one), splat(1 / normal_one));
        store(hn::Mul(blended_normal<0>(n0, n1, n2, w0, w1, w2), scale), &out.normal[0][i]);
        store(hn::Mul(blended_normal<1>(n0, n1, n2, w0, w1, w2), scale), &out.normal[1][i]);
        store(hn::Mul(blended_normal<2>(n0, n1, n2, w0, w1, w2), scale), &out.normal[2][i]);
        store(w1, &out.weights[0][i]);
        store(w2, &out.weights[1][i]);
        store(depth, &out.depth[i]);
        store(hn::Mul(dot2(climb1, rise2, hn::Neg(climb2), rise1), per_pixel), &out.slope[0][i]);
        store(hn::Mul(dot2(climb2, run1, hn::Neg(climb1), run2), per_pixel), &out.slope[1][i]);
        store(triangle, &out.triangle[i]);
        store(times(count, splat(pixel_votes / (lens.samples * lens.samples))), &out.votes[i]);
    }
}

void collect_tile(const Mesh& mesh, const Projection& projection, const Lens& lens,
                  SampleTile& tile, Fragments& out) {
    find_owners(lens.samples, tile, out);
    interpolate(mesh, projection, lens, tile.blocks, out);
}

}  // namespace dotbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dotbake {

HWY_EXPORT(collect_tile);

void collect_fragments(const Mesh& mesh, const Projection& projection, const Lens& lens,
                       SampleTile& tile, Fragments& out) {
    HWY_DYNAMIC_DISPATCH(collect_tile)(mesh, projection, lens, tile, out);
    for (int i = 0; lens.perspective() && i < out.count; ++i) {
        const int triangle = out.triangle[i];
        if (triangle < mesh.triangle_count) continue;
        const auto corner = [&](int k) { return source_weights(mesh, projection, triangle, k); };
        const glm::vec2 weights = corner(0) + (corner(1) - corner(0)) * out.weights[0][i] +
                                  (corner(2) - corner(0)) * out.weights[1][i];
        out.triangle[i] = source_triangle(mesh, projection, triangle);
        out.weights[0][i] = weights.x;
        out.weights[1][i] = weights.y;
    }
}

}  // namespace dotbake
#endif
