// How a texture is read.
#pragma once

#include <compare>

namespace dotbake {

enum class Wrap { repeat, clamp, mirror };

struct Sampler {
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;   // Magnified texels stay squares.
    bool mipmapped = true;  // False where the file asks for the full image at every size.

    auto operator<=>(const Sampler&) const = default;
};

}  // namespace dotbake
