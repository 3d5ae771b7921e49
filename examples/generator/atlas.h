// Gathers small painted patterns into one texture.
#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "image/image.h"
#include "shapes.h"

namespace dotbake {

// Rows of letters, of equal length, from the top down. Each letter stands for a colour.
using Pattern = std::vector<std::string_view>;

class Atlas {
public:
    explicit Atlas(std::map<char, Rgba> colors) : colors_(std::move(colors)) {}

    // Stretches `pattern` over the mesh's texture coordinates.
    Mesh painted(Mesh mesh, const Pattern& pattern);

    [[nodiscard]] const Image& image() const { return image_; }

private:
    static constexpr int tile_size = 64;
    static constexpr int tiles_per_side = 4;
    static constexpr int size = tile_size * tiles_per_side;

    std::map<char, Rgba> colors_;
    std::map<Pattern, int> tiles_;
    Image image_{{0, 0, size, size}, colors_.begin()->second};
};

}  // namespace dotbake
