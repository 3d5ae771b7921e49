// A sketch is a frame's choices: for each pixel what it shows, in which shade, and whether it is
// a line. Each choice is kept from the frame before while the samples give it fair support.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "paint/coat.h"
#include "paint/surface.h"
#include "scene/mesh.h"

namespace dotbake {

enum class Line : std::uint8_t {
    none,
    soft,  // One shade darker, under a small ledge.

    hard,
};

struct Dot {
    int patch = 0;  // In the frame's surface.
    int ballot = 0;
    float depth = 0;
    Rgba color;  // Styles other than pixel only.
    std::uint8_t band = 0;
    bool shines = false;
    bool kept = false;
    Line line = Line::none;

    std::optional<Line> line_before;  // At the same place on the surface, if that showed.
    bool drawn = false;
};

struct Sketch {
    Grid<Dot> dots;          // With the surface's rectangle.
    std::vector<int> drawn;  // Indices of dots, in order.
};

// How one bone has moved since the frame before.
struct Motion {
    glm::mat4x3 back{1};  // From this frame's screen to the last one's.
    bool known = true;
    glm::ivec2 anchor{0};  // Moves with the bone, and carries its dither.
};

struct Recall {
    const Sketch* before = nullptr;  // Null for no memory.
    std::vector<Motion> bones;
    float eye_pixels = 0;  // Of a perspective camera.
};

// `snapped` says that the stances move by whole pixels. Without `before`, only anchors are set.
void find_motion(const Mesh& mesh, const Stance& now, const Stance* before, bool snapped,
                 Recall& recall);

void draw_sketch(const Paintwork& paint, const Surface& surface, const Recall& recall,
                 Sketch& sketch);

// A threshold from -0.5 to 0.5 in an ordered pattern.
float dither_threshold(glm::ivec2 pixel);

}  // namespace dotbake
