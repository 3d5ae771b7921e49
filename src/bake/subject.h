// Everything about one recipe that does not depend on the camera.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bake/cast.h"
#include "motion/take.h"
#include "paint/coat.h"
#include "recipe/recipe.h"
#include "scene/box.h"

namespace dotbake {

// A clip as the recipe wants it.
struct Act {
    std::string name;
    Take take;
    bool steady = false;
    bool spins = false;       // The turntable.
    std::vector<int> pieces;  // Those that show.
};

// Its parts point at each other, so it stays where it is made.
struct Subject {
    Recipe recipe;
    Model model;
    Visibility visibility;
    Mesh mesh;
    std::vector<std::pair<int, float>> fixed_morphs;
    Pose rest;
    Box rest_bounds;  // Of the parts that are not hidden.
    Paintwork paint;  // Only its looks, until the scale is known.
    std::vector<Act> acts;

    [[nodiscard]] Puppet puppet() const { return {model, mesh, fixed_morphs}; }
};

// Takes the result of `load_cast`.
std::unique_ptr<Subject> prepare_subject(const Recipe& recipe, Model model);

// The numbers of the pieces whose nodes are visible.
std::vector<int> visible_pieces(const Mesh& mesh, const std::vector<bool>& nodes);

}  // namespace dotbake
