#include "paint/seams.h"

#include <algorithm>
#include <cstdlib>

namespace dotbake {
namespace {

bool is_valley(const Surface& surface, const Dot* dot, int across, int along) {
    const int here = surface.patches[dot->patch].luma;
    const auto rise = [&](int offset) {
        const Dot& other = dot[offset];
        return other.drawn && other.ballot == dot->ballot ? surface.patches[other.patch].luma - here
                                                          : 0;
    };
    if (rise(-across) <= 0 || rise(across) < 0) return false;
    const int dip = std::min(std::max(rise(-across), rise(-2 * across)),
                             std::max(rise(across), rise(2 * across)));
    const int least_percent = !dot->line_before ? 6 : *dot->line_before >= Line::soft ? 4 : 9;
    if (100 * dip <= least_percent * (here + 40)) return false;
    // A speck is as deep the other way, and a stroke is not.
    return 2 * std::min(std::abs(rise(-along)), std::abs(rise(along))) < dip;
}

}  // namespace

bool is_seam(const Surface& surface, const Dot* dot, int stride) {
    return surface.patches[dot->patch].patterned &&
           (is_valley(surface, dot, 1, stride) || is_valley(surface, dot, stride, 1));
}

}  // namespace dotbake
