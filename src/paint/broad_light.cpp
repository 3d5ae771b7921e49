#include "paint/broad_light.h"

#include <algorithm>
#include <cmath>

namespace dotbake {

void broaden_light(const Paintwork& paint, Surface& surface) {
    const int stride = surface.spots.width();
    std::vector<glm::vec2>& evened = surface.scratch;
    evened.resize(surface.covered.size());
    for (std::size_t i = 0; i < evened.size(); ++i) {
        const Spot* const spot = &surface.spots.cells[surface.covered[i]];
        const Patch& here = surface.patches[spot->first];
        // Limiting each neighbour's say keeps the edge between two flat faces where it is.
        glm::vec2 pull(0);
        for (const int offset : {-stride, -1, 1, stride}) {
            const Patch& there = surface.patches[spot[offset].first];
            const bool joined = spot[offset].votes > 0 && there.ballot == here.ballot &&
                                std::abs(there.depth - here.depth) < 2;
            pull += glm::clamp(glm::vec2(there.light - here.light, there.shine - here.shine),
                               {-0.5F, -2}, {0.5F, 2}) *
                    (joined ? 1.F : 0.F);
        }
        evened[i] = glm::vec2(here.light, here.shine) + pull * glm::vec2(0.16F, 0.12F);
    }
    for (std::size_t i = 0; i < evened.size(); ++i) {
        Patch& patch = surface.patches[surface.spots.cells[surface.covered[i]].first];
        if (paint.look_of(patch.ballot).settings.style != Style::pixel) continue;
        patch.light = evened[i].x;
        patch.shine = evened[i].y;
    }
}

}  // namespace dotbake
