// What can be known about each triangle's colour before any frame is drawn.
#pragma once

#include <span>
#include <vector>

#include "paint/forms.h"
#include "paint/look.h"
#include "paint/scheme.h"
#include "scene/fragments.h"

namespace dotbake {

// Samples vote for a ballot: one form, and one base colour.
constexpr int ballot_for(int form, int base) {
    return form << 6 | base;
}
constexpr int form_of(int ballot) {
    return ballot >> 6;
}
constexpr int base_of(int ballot) {
    return ballot & 63;
}

struct Coat {
    int ballot = 0;  // On a varied triangle, only its form holds.
    Rgba color;      // The mean.
    int bone = 0;
};

// Everything that painting needs, apart from the frame itself.
struct Paintwork {
    const Mesh* mesh = nullptr;
    std::vector<Look> looks;
    std::vector<Form> forms;
    std::vector<Wash> washes;  // For each triangle.
    Scheme scheme;
    std::vector<Coat> coats;
    std::vector<TriangleDetail> details;
    float figure_pixels = 0;  // The model's longest side.

    [[nodiscard]] int base_at(int triangle, Rgba color) const {
        return scheme.base_of(washes[triangle].flattened(color));
    }
    [[nodiscard]] bool is_blade(int ballot) const {
        return forms[form_of(ballot)].blade && ink_of(ballot).steely && ink_of(ballot).gloss != 0;
    }
    [[nodiscard]] bool is_skin(int ballot) const {
        return !forms[form_of(ballot)].rigid && ink_of(ballot).skin;
    }
    [[nodiscard]] const Look& look_of(int ballot) const {
        return looks[forms[form_of(ballot)].look];
    }
    [[nodiscard]] const Ink& ink_of(int ballot) const {
        return scheme.ink(forms[form_of(ballot)].look, base_of(ballot));
    }
};

// Chooses each triangle's texture level, makes those levels, and fills in coats and details.
// Smooth parts are drawn `output_scale` times larger.
void coat_triangles(Paintwork& paint, const Pose& rest, double pixels_per_meter, int samples,
                    int output_scale);

}  // namespace dotbake
