// Plants with flat normals, which look noisy until the baker softens them.
#include <cmath>

#include "atlas.h"
#include "base/exact_math.h"
#include "mesh_writer.h"
#include "models.h"

namespace dotbake {
namespace {

// Successive turns by this angle never line up.
constexpr float golden_degrees = 137.508;

// A number from -1 to 1 that looks random, and depends only on its arguments.
float jitter(int item, int purpose) {
    auto bits = static_cast<std::uint32_t>(item * 16 + purpose + 1);
    for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 15)) * 0x9e3779b1U;
    return static_cast<float>(bits >> 16) / 32768 - 1;
}

// Three pointed leaves around the middle of a card.
Image paint_leaves() {
    constexpr int size = 64;
    // Transparent texels are green too, so that filtering leaves no dark fringe.
    constexpr Rgba green = rgb(0x4fae45);
    Image image({0, 0, size, size}, {green.r, green.g, green.b, 0});
    for (int leaf = 0; leaf < 3; ++leaf) {
        const glm::quat upright =
            turn({0, 0, 120 * static_cast<float>(leaf) + 10 * jitter(leaf, 0)});
        for (int y = 0; y < size; ++y) {
            for (int x = 0; x < size; ++x) {
                const glm::vec3 at =
                    upright * (glm::vec3(x, y, 0) * 2.F / float{size} - glm::vec3(1, 1, 0));
                const float half_width = 1.35F * at.y * (0.97F - at.y);
                if (std::abs(at.x) < half_width) image.at(x, y) = at.x < 0 ? green : rgb(0x74c447);
            }
        }
    }
    return image;
}

Mesh make_leaf_cards() {
    constexpr int count = 104;
    constexpr float half = 6.5;
    const glm::vec3 up(0, 1, 0);
    const Mesh card{{{{-half, 0, -half}, {0, 0}, up},
                     {{-half, 0, half}, {0, 1}, up},
                     {{half, 0, half}, {1, 1}, up},
                     {{half, 0, -half}, {1, 0}, up}},
                    {0, 1, 2, 0, 2, 3}};
    Mesh cards;
    for (int i = 0; i < count; ++i) {
        // A spiral covers the dome evenly. Every fourth card lies deeper, to fill the gaps.
        const auto index = static_cast<float>(i);
        const float height = 1 - 1.5F * (index + 0.5F) / count;
        const glm::vec3 outward = turn({0, index * golden_degrees, 0}) *
                                  glm::vec3(0, height, std::sqrt(1 - height * height));
        const float depth = i % 4 == 3 ? 0.65F : 1 + 0.08F * jitter(i, 0);
        const glm::quat tilt = turn({65 * jitter(i, 1), 180 * jitter(i, 4), 50 * jitter(i, 3)});
        append(cards,
               placed(card, outward * 13.F * depth + 10.5F * up, turn_between(up, outward) * tilt));
    }
    return cards;
}

Mesh make_blades() {
    Mesh blades;
    for (int i = 0; i < 11; ++i) {
        // Outer blades are shorter, and bow further.
        const float out = static_cast<float>(i) / 10;
        const float height = 18 - 9 * out + 2 * jitter(i, 0);
        const float bow = 2 + 9 * out + jitter(i, 1);
        // Three-sided, so that no blade vanishes edge-on.
        const Mesh blade =
            loft(3, {{0, 1.2, 0.8}, {0.6F * height, 1.6, 1, 0.35F * bow}, {height, 0, 0, bow}});
        const glm::quat around = turn({0, static_cast<float>(i) * golden_degrees, 0});
        append(blades, placed(faceted(blade), around * glm::vec3(0, 0, 1.5 + 3 * out),
                              around * turn({0, 35 * jitter(i, 2), 0})));
    }
    return blades;
}

int add_plant(GltfDocument& document, const std::string& name, const Mesh& mesh,
              const Finish& finish) {
    const int material = add_material(document, finish);
    document.json["materials"][material]["doubleSided"] = true;
    return add_part(document, name, no_parent, {add_primitive(document, mesh, material)});
}

}  // namespace

GltfDocument make_bush() {
    const Image leaves = paint_leaves();
    GltfDocument document;
    add_plant(document, "bush", make_leaf_cards(), {.name = "leaves", .texture = &leaves});
    document.json["materials"][0]["alphaMode"] = "MASK";
    return document;
}

GltfDocument make_grass() {
    Atlas atlas({{'r', rgb(0x2f8a45)}, {'m', rgb(0x4aa843)}, {'t', rgb(0x7cc544)}});
    const Mesh blades = atlas.painted(make_blades(), {"t", "m", "r"});
    GltfDocument document;
    const int node =
        add_plant(document, "grass", blades, {.name = "blades", .texture = &atlas.image()});

    // One morph target bends the tips downwind and leaves the roots in place.
    std::vector<glm::vec3> bends;
    for (const Vertex& vertex : blades.vertices) {
        bends.emplace_back(vertex.position.y * vertex.position.y / 200 * meters_per_dot, 0, 0);
    }
    const int target = document.add_accessor(bends);
    document.json["meshes"][0]["primitives"][0]["targets"][0]["POSITION"] = target;
    document.json["meshes"][0]["extras"]["targetNames"][0] = "bend";

    std::vector<float> times;
    std::vector<float> weights;
    for (int frame = 0; frame <= 16; ++frame) {
        times.push_back(static_cast<float>(frame) / 12);
        weights.push_back(static_cast<float>(sin_degrees(22.5 * frame)));
    }
    document.animate("sway", node, "weights", times, weights);
    return document;
}

}  // namespace dotbake
