#include "raster/skin.h"

#include <algorithm>
#include <limits>

#include "base/exact_math.h"
#include "raster/camera.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/skin.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "raster/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace dotbake::HWY_NAMESPACE {

HWY_INLINE F row_times(const glm::mat3& m, int row, F x, F y, F z) {
    return dot3(splat(m[0][row]), splat(m[1][row]), splat(m[2][row]), x, y, z);
}

HWY_INLINE F position_row(const glm::mat4x3& m, int row, F x, F y, F z) {
    return hn::Add(dot3(splat(m[0][row]), splat(m[1][row]), splat(m[2][row]), x, y, z),
                   splat(m[3][row]));
}

HWY_INLINE F load_morphed(const Mesh& mesh, const Piece& piece, const float* weights, int array,
                          int vertex) {
    F value = load(&mesh.vertices[array][vertex]);
    for (std::size_t i = 0; i < piece.morphs.size(); ++i) {
        const std::vector<float>& offsets = piece.morphs[i][array];
        if (weights[i] == 0 || offsets.empty()) continue;
        value = add_scaled(value, load(&offsets[vertex - piece.first_vertex]), splat(weights[i]));
    }
    return value;
}

HWY_INLINE void skin_normals(const Mesh& mesh, const Piece& piece, const float* morph_weights,
                             int vertex, Skinned& out) {
    const F own_x = load_morphed(mesh, piece, morph_weights, 3, vertex);
    const F own_y = load_morphed(mesh, piece, morph_weights, 4, vertex);
    const F own_z = load_morphed(mesh, piece, morph_weights, 5, vertex);
    F x = splat(0.F), y = x, z = x;
    const int block = vertex / block_size;
    for (int i = mesh.block_influences[block]; i < mesh.block_influences[block + 1]; ++i) {
        const glm::mat3& turn = out.rows[mesh.influences[i].bone].normal;
        const F weight = load(&mesh.influences[i].weights[vertex % block_size]);
        x = add_scaled(x, row_times(turn, 0, own_x, own_y, own_z), weight);
        y = add_scaled(y, row_times(turn, 1, own_x, own_y, own_z), weight);
        z = add_scaled(z, row_times(turn, 2, own_x, own_y, own_z), weight);
    }
    const F square = dot3(x, y, z, x, y, z);
    const auto usable = hn::And(hn::Gt(square, splat(1e-20F)), hn::Lt(square, splat(1e20F)));
    const F scale = hn::Div(splat(normal_one), hn::Sqrt(square));
    const I mask = splat(normal_mask);
    const I low = hn::And(hn::NearestInt(hn::IfThenElseZero(usable, hn::Mul(x, scale))), mask);
    const I middle = hn::And(hn::NearestInt(hn::IfThenElseZero(usable, hn::Mul(y, scale))), mask);
    const I high = hn::And(hn::NearestInt(hn::IfThenElseZero(usable, hn::Mul(z, scale))), mask);
    store(hn::Or(low,
                 hn::Or(hn::ShiftLeft<normal_bits>(middle), hn::ShiftLeft<2 * normal_bits>(high))),
          &out.normals[vertex]);
}

// The place and the shift are rounded apart, so that a shift never changes a drawing.
HWY_INLINE I to_grid(F place, F shift, float units) {
    return hn::Add(hn::NearestInt(hn::Mul(place, splat(units))),
                   hn::NearestInt(hn::Mul(shift, splat(units))));
}

Box skin_pieces(const Mesh& mesh, std::span<const int> pieces, const Stance& stance, float units,
                SkinOutput output, Skinned& out) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    F low_x = splat(infinity), low_y = low_x, low_z = low_x;
    F high_x = splat(-infinity), high_y = high_x, high_z = high_x;
    F poison = splat(0.F);  // Stays zero until it meets infinity or NaN.
    for (const int index : pieces) {
        const Piece& piece = mesh.pieces[index];
        const float* const morph_weights = stance.morph_weights.data() + piece.first_morph_weight;
        for (int vertex = piece.first_vertex; vertex < piece.end_vertex; vertex += lanes()) {
            const F own_x = load_morphed(mesh, piece, morph_weights, 0, vertex);
            const F own_y = load_morphed(mesh, piece, morph_weights, 1, vertex);
            const F own_z = load_morphed(mesh, piece, morph_weights, 2, vertex);
            F x = splat(0.F), y = x, z = x, shift_x = x, shift_y = x, shift_z = x;
            const int block = vertex / block_size;
            for (int i = mesh.block_influences[block]; i < mesh.block_influences[block + 1]; ++i) {
                const BoneRows& rows = out.rows[mesh.influences[i].bone];
                const F weight = load(&mesh.influences[i].weights[vertex % block_size]);
                x = add_scaled(x, position_row(rows.position, 0, own_x, own_y, own_z), weight);
                y = add_scaled(y, position_row(rows.position, 1, own_x, own_y, own_z), weight);
                z = add_scaled(z, position_row(rows.position, 2, own_x, own_y, own_z), weight);
                shift_x = add_scaled(shift_x, splat(rows.shift.x), weight);
                shift_y = add_scaled(shift_y, splat(rows.shift.y), weight);
                shift_z = add_scaled(shift_z, splat(rows.shift.z), weight);
            }
            poison = add_scaled(poison, hn::Add(hn::Add(x, y), z), splat(0.F));
            low_x = hn::Min(low_x, hn::Add(x, shift_x));
            low_y = hn::Min(low_y, hn::Add(y, shift_y));
            low_z = hn::Min(low_z, hn::Add(z, shift_z));
            high_x = hn::Max(high_x, hn::Add(x, shift_x));
            high_y = hn::Max(high_y, hn::Add(y, shift_y));
            high_z = hn::Max(high_z, hn::Add(z, shift_z));
            if (output == SkinOutput::none) continue;
            skin_normals(mesh, piece, morph_weights, vertex, out);
            if (output == SkinOutput::exact) {
                store(x, &out.exact[0][vertex]);
                store(y, &out.exact[1][vertex]);
                store(z, &out.exact[2][vertex]);
            } else {
                store(to_grid(x, shift_x, units), &out.grid[0][vertex]);
                store(to_grid(y, shift_y, units), &out.grid[1][vertex]);
                // Coarser than depth units, so that weights a hair short of one still shift
                // exactly.
                const I depth_shift = hn::ShiftLeft<10>(
                    hn::NearestInt(hn::Mul(shift_z, splat(float{depth_units_per_pixel >> 10}))));
                const I depth = hn::NearestInt(hn::Mul(z, splat(float{depth_units_per_pixel})));
                store(hn::Add(hn::Add(depth, depth_shift), splat(depth_zero)),
                      &out.grid[2][vertex]);
            }
        }
    }
    if (!hn::AllTrue(DF(), hn::Eq(poison, splat(0.F))))
        return {glm::vec3(-infinity), glm::vec3(infinity)};
    return {{least(low_x), least(low_y), least(low_z)},
            {greatest(high_x), greatest(high_y), greatest(high_z)}};
}

}  // namespace dotbake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dotbake {

HWY_EXPORT(skin_pieces);

std::int32_t pack_normal(const glm::vec3& normal) {
    std::int32_t packed = 0;
    for (int axis = 0; axis < 3; ++axis) {
        packed |= (round_to_int(std::clamp(normal[axis], -1.F, 1.F) * normal_one) & normal_mask)
                  << (axis * normal_bits);
    }
    return packed;
}

glm::vec3 unpack_normal(std::int32_t packed) {
    const auto field = [&](int axis) {
        return packed << (32 - (axis + 1) * normal_bits) >> (32 - normal_bits);
    };
    return glm::vec3(field(0), field(1), field(2)) / normal_one;
}

Box skin(const Mesh& mesh, std::span<const int> pieces, const Stance& stance, int units_per_pixel,
         SkinOutput output, Skinned& out) {
    out.rows.resize(stance.bones.size());
    for (std::size_t i = 0; i < stance.bones.size(); ++i) {
        BoneRows& rows = out.rows[i];
        rows.position = stance.bones[i].to_screen;
        rows.shift = stance.bones[i].shift_pixels();
        if (output == SkinOutput::none) continue;
        rows.normal = normal_matrix(glm::mat3(rows.position));
        for (int column = 0; column < 3; ++column) rows.normal[column].y *= -1;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (output == SkinOutput::grid) out.grid[axis].resize(mesh.vertex_count());
        if (output == SkinOutput::exact) out.exact[axis].resize(mesh.vertex_count());
    }
    if (output != SkinOutput::none) out.normals.resize(mesh.vertex_count());
    return HWY_DYNAMIC_DISPATCH(skin_pieces)(mesh, pieces, stance,
                                             static_cast<float>(units_per_pixel), output, out);
}

Box measure(const Mesh& mesh, std::span<const int> pieces, const Stance& stance) {
    Skinned unused;
    return skin(mesh, pieces, stance, 1, SkinOutput::none, unused);
}

}  // namespace dotbake
#endif
