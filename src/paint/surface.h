// What the samples of a frame say about each pixel, before any choice is made.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <vector>

#include "base/color.h"
#include "base/grid.h"

namespace dotbake {

// The samples of one pixel that voted for one ballot.
struct Patch {
    int ballot = 0;
    int bone = 0;
    float depth = 0;
    glm::vec2 slope{0};  // Of the true surface, which the normal may not follow.
    glm::vec3 normal{0};
    float light =
        0;  // In bands: the whole part is the band, unless memory or dither says otherwise.
    float shine = 0;  // From 1 on, there is a glint or highlight.
    Rgba color;       // The surface's own, or for the matcap style the finished one.
    Rgba cover;       // Glass in front, or a toon highlight, with its strength as alpha.
    std::uint8_t votes = 0;
    std::uint8_t luma = 0;  // Of the surface's own colour, averaged over the votes.
    bool glows = false;
    bool patterned = false;  // Its texture may hold seams that are worth a line.
};

enum class Pick : std::uint8_t {
    none,
    majority,
    settled,  // Memory may not change what it shows.
    kept,     // A thin or small feature, which no later stage may take away.
};

struct Spot {
    int first = 0;  // Its patches, with the most votes first.
    std::uint8_t patches = 0;
    std::uint8_t votes = 0;   // For anything at all.
    std::uint8_t chosen = 0;  // Among its patches.
    Pick pick = Pick::none;
    bool in_blot = false;  // Already looked at as part of a small mark.
};

// Stages look this far from a covered pixel, so a surface has a border this wide.
constexpr int surface_border = 2;

struct Surface {
    Grid<Spot> spots;
    std::vector<Patch> patches;
    std::vector<int> covered;  // The indices of the spots with any vote, in order.
    std::vector<glm::vec2> scratch;

    // The votes of the patches for which `part(ballot)` is `wanted`.
    [[nodiscard]] int votes_for(const Spot& spot, int (*part)(int), int wanted) const {
        int votes = 0;
        for (const Patch& patch : patches_of(spot))
            votes += part(patch.ballot) == wanted ? patch.votes : 0;
        return votes;
    }
    [[nodiscard]] std::span<const Patch> patches_of(const Spot& spot) const {
        return {patches.data() + spot.first, spot.patches};
    }
};

}  // namespace dotbake
