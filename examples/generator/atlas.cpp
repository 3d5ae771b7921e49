#include "atlas.h"

#include <algorithm>
#include <cassert>

namespace dotbake {

Mesh Atlas::painted(Mesh mesh, const Pattern& pattern) {
    const int tile = tiles_.try_emplace(pattern, static_cast<int>(tiles_.size())).first->second;
    assert(tile < tiles_per_side * tiles_per_side);
    const glm::ivec2 corner = glm::ivec2(tile % tiles_per_side, tile / tiles_per_side) * tile_size;

    // The margin keeps a filter from reaching the next tile.
    constexpr int margin = 2;
    constexpr int inner = tile_size - 2 * margin;
    const auto cell = [](int texel, std::size_t cells) {
        return std::clamp(texel - margin, 0, inner - 1) * cells / inner;
    };
    for (int y = 0; y < tile_size; ++y) {
        const std::string_view row = pattern[cell(y, pattern.size())];
        for (int x = 0; x < tile_size; ++x) {
            image_.at(corner.x + x, corner.y + y) = colors_.at(row[cell(x, row.size())]);
        }
    }
    for (Vertex& vertex : mesh.vertices) {
        vertex.uv = (glm::vec2(corner + margin) + vertex.uv * float{inner}) / float{size};
    }
    return mesh;
}

}  // namespace dotbake
