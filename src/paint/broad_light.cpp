#include "paint/broad_light.h"

#include <algorithm>
#include <cmath>

namespace dotbake {
namespace {

// Written without branches, which would be unpredictable here.
float limited(float value, float limit) {
    return (std::abs(value + limit) - std::abs(value - limit)) / 2;
}

}  // namespace

void broaden_light(const Paintwork& paint, Surface& surface) {
    const int stride = surface.spots.width();
    std::vector<glm::vec2>& pulls = surface.scratch;
    pulls.assign(surface.patches.size(), glm::vec2(0));
    for (const int index : surface.covered) {
        const Spot* const spot = &surface.spots.cells[index];
        const Patch& here = surface.patches[spot->first];
        for (const int offset : {1, stride}) {
            const Patch& there = surface.patches[spot[offset].first];
            const int joined = static_cast<int>(spot[offset].votes > 0) &
                               static_cast<int>(there.ballot == here.ballot) &
                               static_cast<int>(std::abs(there.depth - here.depth) < 2);
            // Limiting each neighbour's say keeps the edge between two flat faces where it is.
            const glm::vec2 pull = glm::vec2(limited(there.light - here.light, 0.5F),
                                             limited(there.shine - here.shine, 2)) *
                                   static_cast<float>(joined);
            pulls[spot->first] += pull;
            pulls[spot[offset].first] -= pull;
        }
    }
    for (std::size_t i = 0; i < pulls.size(); ++i) {
        Patch& patch = surface.patches[i];
        if (!paint.forms[form_of(patch.ballot)].pixel_style) continue;
        patch.light += 0.16F * pulls[i].x;
        patch.shine += 0.12F * pulls[i].y;
    }
}

}  // namespace dotbake
