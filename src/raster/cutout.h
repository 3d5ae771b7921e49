// The alpha test, made before a sample is written. Included once for each processor.
#if defined(DOTBAKE_RASTER_CUTOUT_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DOTBAKE_RASTER_CUTOUT_H
#undef DOTBAKE_RASTER_CUTOUT_H
#else
#define DOTBAKE_RASTER_CUTOUT_H
#endif

#include "raster/lanes.h"
#include "raster/rasterize.h"

HWY_BEFORE_NAMESPACE();
namespace dotbake::HWY_NAMESPACE {

// u, v, vertex alpha and 1, each times the zoom, as planes over grid units from `corner`.
struct Cutout {
    glm::ivec2 corner;
    glm::vec4 start, per_x, per_y;
    const Image* image;
    Sampler sampler;
    bool blend;
    float least_alpha;
};

inline Cutout make_cutout(const Mesh& mesh, const Projection& projection, int triangle,
                          const PieceRules& rules, int level) {
    const int source = source_triangle(mesh, projection, triangle);
    glm::mat3x4 own;
    for (int k = 0; k < 3; ++k) {
        const int vertex = mesh.corners[k][source];
        own[k] = {mesh.uvs[color_map].empty() ? glm::vec2(0) : mesh.uvs[color_map][vertex],
                  mesh.colors.empty() ? 1 : mesh.colors[vertex].a, 1};
    }
    std::array<glm::ivec2, 3> at{};
    glm::mat3x4 values;
    for (int k = 0; k < 3; ++k) {
        const int vertex = projection.corners(mesh)[k][triangle];
        const glm::vec2 weights = source_weights(mesh, projection, triangle, k);
        at[k] = {projection.vertices.grid[0][vertex], projection.vertices.grid[1][vertex]};
        values[k] = own * glm::vec3(1 - weights.x - weights.y, weights) *
                    (projection.zoom.empty() ? 1 : projection.zoom[vertex]);
    }
    const glm::dvec2 side1(at[1] - at[0]);
    const glm::dvec2 side2(at[2] - at[0]);
    const double area = side1.x * side2.y - side2.x * side1.y;
    const glm::dvec4 change1(values[1] - values[0]);
    const glm::dvec4 change2(values[2] - values[0]);
    const std::vector<Image>& levels = rules.cutout->levels;
    return {at[0],
            values[0],
            (change1 * side2.y - change2 * side1.y) / area,
            (change2 * side1.x - change1 * side2.x) / area,
            &levels[std::clamp(level, 0, static_cast<int>(levels.size()) - 1)],
            rules.sampler,
            level == magnified && !rules.sampler.nearest,
            rules.alpha_cutoff * 254.99F};
}

// `texel` is a whole number. The result is always in range, even for lanes outside the triangle.
HWY_INLINE I wrapped(F texel, int size, Wrap wrap) {
    const F side = splat(static_cast<float>(size));
    if (wrap != Wrap::clamp) {
        const F period = wrap == Wrap::mirror ? hn::Add(side, side) : side;
        texel = hn::Sub(texel, hn::Mul(hn::Floor(hn::Div(texel, period)), period));
        if (wrap == Wrap::mirror)
            texel = hn::Min(texel, hn::Sub(hn::Sub(period, splat(1.F)), texel));
    }
    return hn::Min(hn::Max(truncated(texel), splat(0)), splat(size - 1));
}

HWY_INLINE F alpha_at(const Cutout& cutout, F column, F row) {
    const Image& image = *cutout.image;
    const I index =
        hn::Add(times(wrapped(row, image.height(), cutout.sampler.wrap_v), splat(image.width())),
                wrapped(column, image.width(), cutout.sampler.wrap_u));
    const I texels = gather(reinterpret_cast<const std::int32_t*>(image.cells.data()), index);
    return to_float(hn::And(hn::ShiftRight<24>(texels), splat(255)));
}

HWY_INLINE F plane_at(const Cutout& cutout, int plane, F x, F y) {
    return hn::Add(splat(cutout.start[plane]),
                   dot2(splat(cutout.per_x[plane]), x, splat(cutout.per_y[plane]), y));
}

HWY_INLINE F mixed(F a, F b, F t) {
    return add_scaled(a, hn::Sub(b, a), t);
}

HWY_INLINE IntMask is_solid(const Cutout& cutout, I sample_x, I sample_y) {
    const F x = to_float(
        hn::Add(hn::ShiftLeft<sample_shift>(sample_x), splat(sample_units / 2 - cutout.corner.x)));
    const F y = to_float(
        hn::Add(hn::ShiftLeft<sample_shift>(sample_y), splat(sample_units / 2 - cutout.corner.y)));
    const F per_zoom = hn::Div(splat(1.F), hn::Max(plane_at(cutout, 3, x, y), splat(1e-6F)));
    const F centre = splat(cutout.blend ? -0.5F : 0.F);
    const F u = add_scaled(centre, hn::Mul(plane_at(cutout, 0, x, y), per_zoom),
                           splat(static_cast<float>(cutout.image->width())));
    const F v = add_scaled(centre, hn::Mul(plane_at(cutout, 1, x, y), per_zoom),
                           splat(static_cast<float>(cutout.image->height())));
    const F column = hn::Floor(u);
    const F row = hn::Floor(v);
    F alpha = alpha_at(cutout, column, row);
    if (cutout.blend) {
        const F next_column = hn::Add(column, splat(1.F));
        const F next_row = hn::Add(row, splat(1.F));
        const F above = mixed(alpha, alpha_at(cutout, next_column, row), hn::Sub(u, column));
        const F below = mixed(alpha_at(cutout, column, next_row),
                              alpha_at(cutout, next_column, next_row), hn::Sub(u, column));
        alpha = mixed(above, below, hn::Sub(v, row));
    }
    return int_mask(hn::Ge(hn::Mul(alpha, hn::Mul(plane_at(cutout, 2, x, y), per_zoom)),
                           splat(cutout.least_alpha)));
}

}  // namespace dotbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
