// Rejects and sets up triangles, a vector of them at a time. Included once for each processor.
#if defined(DOTBAKE_RASTER_SETUP_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DOTBAKE_RASTER_SETUP_H
#undef DOTBAKE_RASTER_SETUP_H
#else
#define DOTBAKE_RASTER_SETUP_H
#endif

#include "raster/lanes.h"
#include "raster/projection.h"

HWY_BEFORE_NAMESPACE();
namespace dotbake::HWY_NAMESPACE {

using LaneValues = std::array<std::int32_t, most_lanes>;

// Three edge functions, which are negative outside, and then depth. Steps are from one sample to
// the next, starting at the triangle's `left` and `top`.
struct Planes {
    std::array<LaneValues, 4> start;
    std::array<LaneValues, 4> per_x;
    std::array<LaneValues, 4> per_y;
};

struct alignas(64) Setups {
    Planes planes;
    LaneValues left, top, right, bottom;  // In samples of the tile. All four lie inside.
    LaneValues back_face;                 // All ones or zero.
};

// Coordinates here are relative to the centre of the first sample.
HWY_INLINE void set_up_edge(I from_x, I from_y, I to_x, I to_y, IntMask reversed, int edge,
                            Planes& planes) {
    const I rise = hn::Sub(to_y, from_y);
    const I run = hn::Sub(from_x, to_x);
    const I a = hn::IfThenElse(reversed, hn::Neg(rise), rise);
    const I b = hn::IfThenElse(reversed, hn::Neg(run), run);
    const I zero = splat(0);
    const IntMask top_left = hn::Or(hn::Gt(a, zero), hn::And(hn::Eq(a, zero), hn::Gt(b, zero)));

    // Samples lie on a lattice, so the function can be divided by its spacing without changing a
    // sign. Whole samples and the remainder are taken apart to stay within 32 bits.
    const I x = hn::Neg(from_x);
    const I y = hn::Neg(from_y);
    const I fraction = splat(sample_units - 1);
    const I remainder = hn::Add(dot2(a, hn::And(x, fraction), b, hn::And(y, fraction)),
                                hn::IfThenZeroElse(top_left, splat(-1)));
    const I whole_x = hn::ShiftRight<sample_shift>(x);
    const I whole_y = hn::ShiftRight<sample_shift>(y);
    const I exact = hn::Add(dot2(a, whole_x, b, whole_y), hn::ShiftRight<sample_shift>(remainder));

    // An edge this far away has one sign across the whole tile.
    const F rough = dot2(to_float(a), to_float(whole_x), to_float(b), to_float(whole_y));
    const I far =
        hn::IfThenElse(int_mask(hn::Gt(rough, splat(0.F))), splat(1 << 30), splat(-(1 << 30)));
    store(hn::IfThenElse(int_mask(hn::Lt(hn::Abs(rough), splat(0x1p30F))), exact, far),
          planes.start[edge].data());
    store(a, planes.per_x[edge].data());
    store(b, planes.per_y[edge].data());
}

// The plane is pinned to the first corner with whole-number steps, so that it does not depend on
// the tile, nor on where the triangle lies on the screen.
HWY_INLINE void set_up_depth(I x0, I y0, I z0, F per_x, F per_y, I farthest, Planes& planes) {
    // A sliver seen edge-on has no slope worth the name.
    const auto gentle =
        hn::And(hn::Lt(hn::Abs(per_x), splat(0x1p25F)), hn::Lt(hn::Abs(per_y), splat(0x1p25F)));
    const I step_x = hn::NearestInt(hn::IfThenElseZero(gentle, per_x));
    const I step_y = hn::NearestInt(hn::IfThenElseZero(gentle, per_y));
    const I x = hn::Neg(x0);
    const I y = hn::Neg(y0);
    const I fraction = splat(sample_units - 1);
    const I remainder = hn::ShiftRight<sample_shift>(
        dot2(step_x, hn::And(x, fraction), step_y, hn::And(y, fraction)));
    const I whole =
        dot2(step_x, hn::ShiftRight<sample_shift>(x), step_y, hn::ShiftRight<sample_shift>(y));
    store(hn::Add(hn::IfThenElse(int_mask(gentle), z0, farthest), hn::Add(whole, remainder)),
          planes.start[3].data());
    store(step_x, planes.per_x[3].data());
    store(step_y, planes.per_y[3].data());
}

HWY_INLINE I first_sample(I a, I b, I c, int origin) {
    const I least = hn::Add(hn::Min(a, hn::Min(b, c)), splat(sample_units / 2 - 1));
    return hn::Max(hn::Sub(hn::ShiftRight<sample_shift>(least), splat(origin)), splat(0));
}

HWY_INLINE I last_sample(I a, I b, I c, int origin, int count) {
    const I most = hn::Sub(hn::Max(a, hn::Max(b, c)), splat(sample_units / 2));
    return hn::Min(hn::Sub(hn::ShiftRight<sample_shift>(most), splat(origin)), splat(count - 1));
}

// Sets up the batch's triangles from `first` on, and returns a bit for each that may cover a
// sample of `window`. `left` and `top` are rounded down to multiples of `strip`.
HWY_INLINE unsigned set_up(const Mesh& mesh, const Projection& projection, const Batch& batch,
                           int first, const Rect& window, glm::ivec2 strip, Setups& out) {
    const auto& corners = projection.corners(mesh);
    const auto& grid = projection.vertices.grid;
    const I v0 = load(&corners[0][first]), v1 = load(&corners[1][first]),
            v2 = load(&corners[2][first]);
    I x0 = gather(grid[0].data(), v0), x1 = gather(grid[0].data(), v1),
      x2 = gather(grid[0].data(), v2);
    I y0 = gather(grid[1].data(), v0), y1 = gather(grid[1].data(), v1),
      y2 = gather(grid[1].data(), v2);

    I left = first_sample(x0, x1, x2, window.left);
    I top = first_sample(y0, y1, y2, window.top);
    const I right = last_sample(x0, x1, x2, window.left, window.width());
    const I bottom = last_sample(y0, y1, y2, window.top, window.height());
    const I run1 = hn::Sub(x1, x0), rise1 = hn::Sub(y1, y0), run2 = hn::Sub(x2, x0),
            rise2 = hn::Sub(y2, y0);
    const F area = wide_dot2(run1, rise2, hn::Neg(run2), rise1);
    const IntMask clockwise = int_mask(hn::Gt(area, splat(0.F)));
    const IntMask back = batch.mirrored ? hn::Not(clockwise) : clockwise;
    IntMask alive = hn::AndNot(hn::Or(hn::Gt(left, right), hn::Gt(top, bottom)),
                               int_mask(hn::Ne(area, splat(0.F))));
    if (!batch.two_sided) alive = hn::AndNot(back, alive);
    const unsigned bits =
        mask_bits(alive) & ((1U << std::min(batch.end_triangle - first, most_lanes)) - 1);
    if (bits == 0) return 0;

    left = hn::And(left, splat(-strip.x));
    top = hn::And(top, splat(-strip.y));
    const I origin_x = hn::Add(hn::ShiftLeft<sample_shift>(hn::Add(left, splat(window.left))),
                               splat(sample_units / 2));
    const I origin_y = hn::Add(hn::ShiftLeft<sample_shift>(hn::Add(top, splat(window.top))),
                               splat(sample_units / 2));
    x0 = hn::Sub(x0, origin_x), x1 = hn::Sub(x1, origin_x), x2 = hn::Sub(x2, origin_x);
    y0 = hn::Sub(y0, origin_y), y1 = hn::Sub(y1, origin_y), y2 = hn::Sub(y2, origin_y);
    set_up_edge(x0, y0, x1, y1, clockwise, 0, out.planes);
    set_up_edge(x1, y1, x2, y2, clockwise, 1, out.planes);
    set_up_edge(x2, y2, x0, y0, clockwise, 2, out.planes);

    const I z0 = gather(grid[2].data(), v0), z1 = gather(grid[2].data(), v1),
            z2 = gather(grid[2].data(), v2);
    const F climb1 = to_float(hn::Sub(z1, z0)), climb2 = to_float(hn::Sub(z2, z0));
    const F per_area = hn::Div(splat(float{sample_units}), area);
    const F per_x =
        hn::Mul(dot2(climb1, to_float(rise2), climb2, to_float(hn::Neg(rise1))), per_area);
    const F per_y =
        hn::Mul(dot2(climb2, to_float(run1), climb1, to_float(hn::Neg(run2))), per_area);
    set_up_depth(x0, y0, z0, per_x, per_y, hn::Min(z0, hn::Min(z1, z2)), out.planes);

    store(left, out.left.data());
    store(top, out.top.data());
    store(right, out.right.data());
    store(bottom, out.bottom.data());
    store(hn::VecFromMask(DI(), back), out.back_face.data());
    return bits;
}

}  // namespace dotbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
