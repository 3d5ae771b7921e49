// Turns a sketch into colours: ramps or shades, clean-up, and the outer line.
#pragma once

#include <cstdint>

#include "image/image.h"
#include "paint/sketch.h"

namespace dotbake {

// What a pixel of the canvas is there for.
enum class Role : std::uint8_t { empty, fixed, shade, line, outline };

struct Canvas {
    Image image;  // With the sketch's rectangle.
    Grid<Role> roles;
    std::vector<std::pair<int, int>>
        outline;  // Each pixel of the outer line, and the dot beside it.
};

void finish_sketch(const Paintwork& paint, const Surface& surface, const Sketch& sketch,
                   const Recall& recall, Canvas& canvas);

// The depth of each pixel of the finished canvas.
Grid<float> canvas_depths(const Sketch& sketch, const Canvas& canvas);

}  // namespace dotbake
