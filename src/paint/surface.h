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
    glm::vec3 normal{0};
    float light =
        0;  // In bands: the whole part is the band, unless memory or dither says otherwise.
    float shine = 0;  // From 1 on, there is a glint or highlight.
    Rgba color;       // The surface's own, or for the matcap style the finished one.
    Rgba cover;       // Glass in front, or a toon highlight, with its strength as alpha.
    std::uint8_t votes = 0;
    std::uint8_t luma = 0;  // Of the surface's own colour, averaged over the votes.
    bool glows = false;
};

enum class Pick : std::uint8_t {
    none,
    majority,
    kept,  // A thin or small feature, which no later stage may take away.
};

struct Spot {
    int first = 0;  // Its patches, with the most votes first.
    std::uint8_t patches = 0;
    std::uint8_t votes = 0;   // For anything at all.
    std::uint8_t chosen = 0;  // Among its patches.
    Pick pick = Pick::none;
};

// Stages look this far from a covered pixel, so a surface has a border this wide.
constexpr int surface_border = 2;

struct Surface {
    Grid<Spot> spots;
    std::vector<Patch> patches;
    std::vector<int> covered;  // The indices of the spots with any vote, in order.
    std::vector<glm::vec2> scratch;

    [[nodiscard]] std::span<const Patch> patches_of(const Spot& spot) const {
        return {patches.data() + spot.first, spot.patches};
    }
};

}  // namespace dotbake
