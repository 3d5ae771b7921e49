#include "paint/coat.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/parallel.h"
#include "paint/survey.h"

namespace dotbake {
namespace {

float cross(const glm::vec2& a, const glm::vec2& b) {
    return a.x * b.y - a.y * b.x;
}

// The level whose texels are about half a pixel wide. It is fixed for the whole bake, so that a
// surface never changes its colours as it turns.
int texture_level(const Mesh& mesh, const Look& look, int triangle, const glm::mat2x3& sides_pixels,
                  bool point_sampled, bool washed) {
    const auto* const kind =
        std::ranges::find_if(look.textures, [](const auto& texture) { return texture != nullptr; });
    if (kind == look.textures.end()) return 0;
    const std::vector<glm::vec2>& uvs = mesh.uvs[kind - look.textures.begin()];
    const glm::vec2 size((*kind)->levels[0].width(), (*kind)->levels[0].height());
    const glm::vec2 first = uvs[mesh.corners[0][triangle]];
    const glm::vec2 side1 = (uvs[mesh.corners[1][triangle]] - first) * size;
    const glm::vec2 side2 = (uvs[mesh.corners[2][triangle]] - first) * size;
    const float texels = std::abs(cross(side1, side2));
    const float pixels = glm::length(glm::cross(sides_pixels[0], sides_pixels[1]));
    // A wash only lends its tone, which needs no blending once it spans many texels.
    const bool fine_wash = washed && std::max(glm::length(side1), glm::length(side2)) > 8;
    if (texels < pixels || texels == 0) return fine_wash ? 0 : magnified;
    if (point_sampled) return 0;
    // A texel as large as the triangle would bring in its neighbours in an atlas.
    const bool crisp = look.material.maps[kind - look.textures.begin()].sampler.nearest;
    float area = std::min(texels / std::max(pixels, 1e-6F) / (crisp ? 16.F : 2.F), texels / 4);
    int level = 0;
    for (; area >= 4 && level < 14; area /= 4) ++level;
    return level;
}

void make_levels(Paintwork& paint) {
    struct Need {
        int deepest = 0;
        std::optional<float> cutoff;
    };
    std::map<Texture*, Need> needs;
    for (const Piece& piece : paint.mesh->pieces) {
        const Look& look = paint.looks[piece.look];
        const auto details =
            std::span(paint.details)
                .subspan(piece.first_triangle, piece.end_triangle - piece.first_triangle);
        const int deepest =
            std::ranges::max(details, {}, &TriangleDetail::texture_level).texture_level;
        for (const auto& texture : look.textures) {
            if (texture)
                needs[texture.get()].deepest = std::max(needs[texture.get()].deepest, deepest);
        }
        if (look.cover == Cover::cutout && look.textures[color_map])
            needs[look.textures[color_map].get()].cutoff = look.alpha_cutoff();
    }
    for (const auto& [texture, need] : needs) add_levels(*texture, need.deepest, need.cutoff);
}

void coat_triangle(Paintwork& paint, int form, int triangle, float longest_pixels) {
    const Mesh& mesh = *paint.mesh;
    const Look& look = paint.looks[paint.forms[form].look];
    TriangleDetail& detail = paint.details[triangle];
    // Probing a large triangle finely costs more than finding its colours as they are drawn.
    constexpr int most_parts = 12;
    const bool plain =
        !look.textures[color_map] && !look.textures[emissive_map] && mesh.colors.empty();
    const int parts =
        plain ? 1 : ceil_to_int(std::clamp(1.5F * longest_pixels, 1.F, most_parts + 1.F));

    glm::ivec4 sum(0);
    int count = 0;
    int base = -1;
    for_each_part_of_triangle(parts > most_parts ? 1 : parts, [&](const glm::vec2& weights) {
        const Rgba color = surface_color(mesh, look, {triangle, weights, detail.texture_level});
        const int here = paint.base_at(triangle, color);
        detail.varied |= base >= 0 && here != base;
        base = here;
        sum += glm::ivec4(color.r, color.g, color.b, color.a);
        ++count;
    });
    detail.varied |= parts > most_parts;
    const glm::u8vec4 mean((sum + count / 2) / count);
    paint.coats[triangle] = {
        ballot_for(form, base), {mean.r, mean.g, mean.b, mean.a}, mesh.triangle_bones[triangle]};
}

}  // namespace

void coat_triangles(Paintwork& paint, const Pose& rest, double pixels_per_meter, int samples,
                    int output_scale) {
    const Mesh& mesh = *paint.mesh;
    const Forms forms = find_forms(mesh, paint.looks, rest, static_cast<float>(pixels_per_meter));
    paint.forms = forms.forms;
    paint.details.assign(mesh.triangle_count, {});
    paint.coats.resize(mesh.triangle_count);
    std::vector<float> longest(mesh.triangle_count);
    for_each_triangle(mesh, [&](int piece, int triangle) {
        const Look& look = paint.looks[mesh.pieces[piece].look];
        const glm::mat2x3 sides =
            triangle_sides(mesh, rest, triangle) *
            static_cast<float>(pixels_per_meter * (look.settings.pixelate ? 1 : output_scale));
        longest[triangle] = std::max(
            {glm::length(sides[0]), glm::length(sides[1]), glm::distance(sides[0], sides[1])});
        // A part that is scaled to nothing at rest may be any size in a clip.
        if (!(longest[triangle] > 1e-3F && longest[triangle] < 1e6F)) longest[triangle] = 1e6F;
        const bool point_sampled =
            longest[triangle] == 1e6F || (samples == 1 && look.settings.style != Style::pixel);
        paint.details[triangle].texture_level = static_cast<std::int8_t>(texture_level(
            mesh, look, triangle, sides, point_sampled, paint.washes[triangle].mean.a != 0));
    });
    make_levels(paint);
    for_each_triangle(mesh, [&](int, int triangle) {
        coat_triangle(paint, forms.of_triangles[triangle], triangle, longest[triangle]);
    });
}

}  // namespace dotbake
