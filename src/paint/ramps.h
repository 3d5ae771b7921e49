// Ramps: the few shades in which the pixel style draws one base colour.
#pragma once

#include <span>
#include <vector>

#include "image/palette.h"
#include "recipe/settings.h"

namespace dotbake {

// The slots of a ramp: the outer line, the inner line, the shadow under a ledge, the bands from
// dark to light, and the glint.
constexpr int outline_slot = 0;
constexpr int line_slot = 1;
constexpr int deep_slot = 2;
constexpr int first_band_slot = 3;

// The band that shows the base colour itself.
inline int base_band(int bands) {
    return bands <= 2 ? bands - 1 : bands - 2 - (bands - 3) / 3;
}

struct Ramp {
    std::vector<Rgba> slots;
    float share = 0;     // Of the model's surface.
    bool shiny = false;  // Its glint is likely to show.
    bool fixed = false;  // The recipe chose its bands.

    [[nodiscard]] int bands() const { return static_cast<int>(slots.size()) - first_band_slot - 1; }
    [[nodiscard]] int base_slot() const { return first_band_slot + base_band(bands()); }
    [[nodiscard]] int glint_slot() const { return first_band_slot + bands(); }
};

// Cool shadows and warm lights around `base`, or the settings' own ramp. Metal has more contrast.
Ramp make_ramp(Rgba base, const LookSettings& settings, bool metal);

// The outer line beside a colour.
Rgba outline_shade(Rgba color, float hue_shift);

// Replaces every slot with a palette colour, keeping shades and base colours apart where it can.
// A palette that was not made for the model has the model's tones spread over its own.
void fit_ramps(std::span<Ramp* const> ramps, const Palette& palette, bool foreign);

}  // namespace dotbake
