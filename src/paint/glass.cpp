#include "paint/glass.h"

#include "base/disjoint_sets.h"
#include "paint/survey.h"

namespace dotbake {
namespace {

float alpha_at(const Primitive& primitive, const Look& look, const std::uint32_t* corners,
               const glm::vec2& weights) {
    const auto blend = [&](const auto& values) {
        return values[corners[0]] * (1 - weights.x - weights.y) + values[corners[1]] * weights.x +
               values[corners[2]] * weights.y;
    };
    float alpha =
        look.material.color.a * (primitive.colors.empty() ? 1 : blend(primitive.colors).a);
    if (const auto& texture = look.textures[color_map]) {
        const TextureUse& map = look.material.maps[color_map];
        const glm::vec2 uv = map.uv_set < std::ssize(primitive.uv_sets)
                                 ? blend(primitive.uv_sets[map.uv_set])
                                 : glm::vec2(0);
        alpha *= static_cast<float>(
                     nearest_texel(texture->levels[0], map.sampler, map.transformed(uv)).a) /
                 255;
    }
    return alpha;
}

}  // namespace

std::vector<bool> find_glass(const Primitive& primitive, const Look& look) {
    const std::vector<std::uint32_t>& indices = primitive.indices;
    const std::size_t triangles = indices.size() / 3;
    DisjointSets surfaces(primitive.positions.size());
    for (std::size_t i = 0; i < indices.size(); ++i)
        surfaces.join(static_cast<int>(indices[i]), static_cast<int>(indices[i - i % 3]));

    // A thin sprig is nearly all edge, so a little that is solid outweighs much that is not.
    const int parts = triangles > 20000 ? 3 : 12;
    std::vector<int> lean(primitive.positions.size());
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        int& sum = lean[surfaces.find(static_cast<int>(indices[i]))];
        for_each_part_of_triangle(parts, [&](const glm::vec2& weights) {
            const float alpha = alpha_at(primitive, look, &indices[i], weights);
            sum += alpha > 0.92F ? -4 : alpha > 0.02F ? 1 : 0;
        });
    }
    std::vector<bool> glass(triangles);
    for (std::size_t i = 0; i < triangles; ++i)
        glass[i] = lean[surfaces.find(static_cast<int>(indices[3 * i]))] > 0;
    return glass;
}

}  // namespace dotbake
