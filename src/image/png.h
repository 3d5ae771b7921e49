// Writes PNG: indexed where the colours allow, and otherwise RGBA.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/files.h"
#include "image/image.h"
#include "image/palette.h"

namespace dotbake {

// A picture to lay on a page, with its own (0, 0) at `x`, `y`. It must lie within the page.
struct Stamp {
    const Image* image = nullptr;
    int x = 0;
    int y = 0;
    Rect slot;  // If set, the picture bleeds within this, and its edge is repeated `extrude` pixels
                // around it.
    int extrude = 0;
};

// A transparent page with stamps on it, which must not overlap. An indexed file lists `palette`
// first and in order. `release` is called once the stamps are no longer needed.
Bytes encode_png(
    int width, int height, std::span<const Stamp> stamps, const Palette& palette,
    const std::function<void()>& release = [] {});

Bytes encode_png(const Image& image, const Palette& palette);

struct TimedImage {
    Image image;
    int duration_ms = 0;
};

// An animated PNG. All frames have the same rectangle.
Bytes encode_apng(std::span<const TimedImage> frames, bool loop, const Palette& palette);

}  // namespace dotbake
