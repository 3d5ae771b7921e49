#include "paint/spurs.h"

#include <cstdlib>

namespace dotbake {
namespace {

bool is_spur(const Dot* dot, int stride) {
    const auto drawn = [&](int offset) { return static_cast<int>(dot[offset].drawn); };
    if (drawn(-1) + drawn(1) + drawn(-stride) + drawn(stride) != 1) return false;
    const int root = drawn(1) - drawn(-1) + stride * (drawn(stride) - drawn(-stride));
    const int beside = std::abs(root) == 1 ? stride : 1;
    // The tip of something narrow, such as an ear or a blade, stays.
    const bool broad = drawn(2 * root - 2 * beside) + drawn(2 * root + 2 * beside) > 0;
    return broad && drawn(root - beside) + drawn(root + beside) == 2 &&
           drawn(-root - beside) + drawn(-root + beside) == 0;
}

}  // namespace

void trim_spurs(const Paintwork& paint, Sketch& sketch) {
    std::erase_if(sketch.drawn, [&](int index) {
        Dot& dot = sketch.dots.cells[index];
        if (!is_spur(&dot, sketch.dots.width()) || dot.kept ||
            !paint.forms[form_of(dot.ballot)].pixel_style)
            return false;
        dot = {};
        return true;
    });
}

}  // namespace dotbake
