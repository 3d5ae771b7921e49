// Pictures of a frame that hold something other than colour, pixel for pixel like its cel.
#pragma once

#include <array>
#include <string_view>

#include "paint/finish.h"

namespace dotbake {

enum class FrameMap { normal, depth, emission, mask };

inline constexpr std::array<std::string_view, 4> frame_map_names{"normal", "depth", "emission",
                                                                 "mask"};

struct MapSettings {
    bool green_down = false;
    float pixels_per_depth_step = 1;
};

// A pixel of the outer line takes after the pixel beside it.
Image draw_map(FrameMap map, const MapSettings& settings, const Paintwork& paint,
               const Surface& surface, const Sketch& sketch, const Canvas& canvas);

}  // namespace dotbake
