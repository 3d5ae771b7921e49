#include "paint/cleanup.h"

#include <limits>

namespace dotbake {
namespace {

constexpr float marking_contrast = 0.2F;

bool is_alone(const Rgba* pixel, int stride) {
    bool company = false;
    for (const int offset : ring_offsets(stride)) company |= pixel[offset] == *pixel;
    return !company;
}

// `penalty(offset)` adds to a neighbour's distance in colour, or is negative to rule it out.
template <typename Penalty>
void join_likest(Rgba* pixel, int stride, Penalty penalty) {
    int least = std::numeric_limits<int>::max();
    Rgba best = *pixel;
    for (const int offset : ring_offsets(stride)) {
        const int extra = penalty(offset);
        if (extra < 0) continue;
        int cost = extra + channel_distance(pixel[offset], *pixel);
        for (const int side : {-1, 1, -stride, stride})
            cost -= pixel[side] == pixel[offset] ? 25 : 0;
        if (cost >= least) continue;
        least = cost;
        best = pixel[offset];
    }
    *pixel = best;
}

int joining_penalty(const Paintwork& paint, const Surface& surface, const Dot* dot,
                    const Role* role, int offset) {
    if (role[offset] >= Role::line) return *role == Role::line ? 0 : -1;
    if (role[offset] == Role::empty) return -1;
    // A lone pixel of a stripe or strap is confetti. One that fills its place, or is dark, is
    // meant.
    const float contrast = paint.scheme.contrast(base_of(dot->ballot), base_of(dot[offset].ballot));
    const bool solid = surface.patches[dot->patch].votes >= 12 &&
                       paint.look_of(dot->ballot).cover != Cover::cutout;
    if (contrast > marking_contrast && (solid || paint.is_accent(dot->ballot, dot[offset].ballot)))
        return -1;
    if (*role == Role::line) return 300;
    return contrast > 0 ? 30 : 0;
}

}  // namespace

void clean_up(const Paintwork& paint, const Surface& surface, const Sketch& sketch,
              Canvas& canvas) {
    const int stride = canvas.image.width();
    for (const int index : sketch.drawn) {
        Rgba* const pixel = &canvas.image.cells[index];
        const Role* const role = &canvas.roles.cells[index];
        if (*role == Role::fixed || *role == Role::outline || !is_alone(pixel, stride)) continue;
        const Dot* const dot = &sketch.dots.cells[index];
        join_likest(pixel, stride,
                    [&](int offset) { return joining_penalty(paint, surface, dot, role, offset); });
    }
    for (const auto& [index, beside] : canvas.outline) {
        Rgba* const pixel = &canvas.image.cells[index];
        const Role* const role = &canvas.roles.cells[index];
        if (is_alone(pixel, stride))
            join_likest(pixel, stride,
                        [&](int offset) { return role[offset] == Role::outline ? 0 : -1; });
    }
}

}  // namespace dotbake
