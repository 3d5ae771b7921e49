// What can be known about each triangle's colour before any frame is drawn.
#pragma once

#include <span>
#include <vector>

#include "paint/look.h"
#include "paint/scheme.h"
#include "scene/fragments.h"

namespace dotbake {

// Samples vote for a ballot: a piece of the mesh, and one base colour.
constexpr int ballot_for(int piece, int base) {
    return piece << 6 | base;
}
constexpr int piece_of(int ballot) {
    return ballot >> 6;
}
constexpr int base_of(int ballot) {
    return ballot & 63;
}

struct Coat {
    int ballot = 0;  // On a varied triangle, only its piece holds.
    Rgba color;      // The mean.
};

// Everything that painting needs, apart from the frame itself.
struct Paintwork {
    const Mesh* mesh = nullptr;
    std::vector<Look> looks;
    std::vector<int> piece_looks;
    Scheme scheme;
    std::vector<Coat> coats;
    std::vector<TriangleDetail> details;
    float figure_pixels = 0;  // The model's longest side.

    [[nodiscard]] const Look& look_of(int ballot) const {
        return looks[piece_looks[piece_of(ballot)]];
    }
    [[nodiscard]] const Ink& ink_of(int ballot) const {
        return scheme.ink(piece_looks[piece_of(ballot)], base_of(ballot));
    }
};

// Chooses each triangle's texture level, makes those levels, and fills in coats and details.
// Smooth parts are drawn `output_scale` times larger.
void coat_triangles(Paintwork& paint, const Pose& rest, double pixels_per_meter, int samples,
                    int output_scale);

}  // namespace dotbake
