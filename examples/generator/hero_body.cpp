// The hero's shape and colours.
#include <algorithm>

#include "atlas.h"
#include "hero_rig.h"
#include "mesh_writer.h"
#include "models.h"

namespace dotbake {
namespace {

const std::map<char, Rgba> colors{
    {'.', rgb(0xffcfa3)},  // Skin
    {'#', rgb(0x232c6e)},  // Eyes
    {'h', rgb(0xe8772e)},  // Hair
    {'t', rgb(0x2f7fd6)},  // Tunic
    {'r', rgb(0xd02f4b)},  // Red cloth
    {'w', rgb(0xf4f0e6)},  // White cloth
    {'p', rgb(0x474a73)},  // Trousers
    {'l', rgb(0x8f5636)},  // Leather
    {'g', rgb(0xffcb3d)},  // Gold
};

// The height at which one joint alone moves the skin.
struct Hold {
    int joint = 0;
    float y = 0;
};

// Weights fade from each hold to the next. They are listed from the bottom up.
Mesh skinned(Mesh mesh, const std::vector<Hold>& holds) {
    for (Vertex& vertex : mesh.vertices) {
        const float y = vertex.position.y;
        const auto above = std::ranges::upper_bound(holds, y, {}, &Hold::y);
        const Hold& low = above == holds.begin() ? *above : above[-1];
        const bool blends = above != holds.end() && above->joint != low.joint && y > low.y;
        const float share = blends ? (y - low.y) / (above->y - low.y) : 0;
        vertex.joints = {low.joint, blends ? above->joint : 0, 0, 0};
        vertex.weights = {1 - share, share, 0, 0};
    }
    return mesh;
}

// Leans normals away from `center`, so that many small forms shade as one large one.
Mesh softened(Mesh mesh, const glm::vec3& center, float amount) {
    for (Vertex& vertex : mesh.vertices) {
        const glm::vec3 outward = glm::normalize(vertex.position - center);
        vertex.normal = glm::normalize(glm::mix(vertex.normal, outward, amount));
    }
    return mesh;
}

Mesh make_hair() {
    Mesh hair = placed(ellipsoid(10, {8.3, 6.2, 7.4}), {0, 8.5, -1.6}, turn({-35, 0, 0}));
    const auto add_lock = [&](const glm::vec3& root, const glm::vec3& tip, float radius) {
        const float length = glm::distance(root, tip);
        const Mesh lock = loft(5, {{0, radius * 0.8F}, {length * 0.4F, radius}, {length, 0}});
        append(hair, placed(lock, root, turn_between({0, 1, 0}, tip - root)));
    };
    // A fringe that stops above the eyes.
    add_lock({2, 13, 3}, {-2, 9, 8}, 2.6);
    add_lock({-2, 13, 2.5}, {-9, 9.5, 5}, 2.6);
    add_lock({2.5, 13, 2.5}, {7.5, 9, 5.5}, 2.4);
    // Uneven spikes, to break the round outline.
    add_lock({0, 11.5, 1}, {-1, 17.5, 4}, 2.6);
    add_lock({0, 11, -1}, {5, 18, -2.5}, 3);
    add_lock({-1, 11, -2}, {-6.5, 16, -3}, 2.8);
    add_lock({3, 10, -2}, {11, 11.5, -4}, 2.6);
    add_lock({0, 9.5, -4}, {1, 12, -12}, 3);
    add_lock({0, 7, -4}, {0, 3.5, -11.5}, 3);
    for (const float side : {-1.F, 1.F}) {
        add_lock({4.5 * side, 8, -3}, {9.5 * side, 2.5, -5}, 2.6);
    }
    return softened(hair, {0, 8, -1}, 0.25F);
}

Mesh make_head(Atlas& atlas) {
    const Pattern face{
        "hhhhhhhhhh",  //
        "hhhhhhhhhh",  //
        "hhhhhhhhhh",  //
        "...hhhhhhh",  //
        "....hhhhhh",  //
        ".#..hhhhhh",  //
        ".#...hhhhh",  //
        ".#...hhhhh",  //
        "......hhhh",  //
        "......hhhh",  //
        "......hhhh",  //
        "..........",  //
    };
    const Mesh skull =
        loft(10, {{0, 0, 0, 1}, {0.5, 4, 4, 1.5}, {2.8, 7.4, 6.7, 0.2}, {9.5, 7.3, 6.6}, {13, 0}});
    // The face is lit as if it looked up, which keeps shadow off the chin.
    Mesh mesh = atlas.painted(softened(skull, {0, 0, -4}, 0.6F), face);
    append(mesh, atlas.painted(make_hair(), {"h"}));
    // Tipped back, as the camera looks from above.
    return skinned(placed(mesh, rest_position(head), turn({-8, 0, 0})), {{head}});
}

Mesh make_trunk(Atlas& atlas) {
    const Pattern tunic{"tttttttt", "tttttttt", "tttttttt", "tttttttt", "tttttttt", "tttttttt",
                        "tttttttt", "glllllll", "glllllll", "tttttttt", "tttttttt", "wwwwwwww"};
    Mesh mesh = atlas.painted(loft(10, {{14, 7.2, 5.4},
                                        {18.5, 5.4, 4.2},
                                        {21, 5.4, 4.2},
                                        {26, 6.8, 4.8},
                                        {29, 6, 3.8},
                                        {31, 0}}),
                              tunic);
    const Mesh scarf = loft(8, {{26.5, 0, 0, 4}, {28.5, 5.6, 5, 0.6}, {30.5, 6, 5.4}, {32, 3}});
    append(mesh, atlas.painted(scarf, {"r"}));
    return skinned(mesh, {{hips, 18}, {chest, 25}});
}

Mesh make_cape(Atlas& atlas) {
    const Mesh cloth = loft(8, {{9.5, 0, 0, -9.5},
                                {13, 8.5, 1.8, -7.5},
                                {19, 7, 2, -6.2},
                                {25, 5.2, 1.8, -5},
                                {30, 3.8, 1.2, -3.5}});
    return skinned(atlas.painted(cloth, {"r"}), {{cape_hem, 15}, {cape_top, 24}, {chest, 30}});
}

Mesh make_arm(Atlas& atlas, int arm) {
    const glm::vec3 wrist = rest_position(arm + 2);
    const Mesh sleeve =
        loft(6, {{0, 1.8}, {3.5, 2.4}, {5.5, 2}, {8, 2.3}, {11, 3}, {13, 2.2}, {13.8, 0}});
    Mesh mesh = skinned(placed(atlas.painted(sleeve, {"t", "t", "w", "w", "l", "l"}), wrist,
                               turn_between({0, 1, 0}, rest_position(arm) - wrist)),
                        {{arm + 1, 20}, {arm, 24}});
    const Mesh fist = atlas.painted(ellipsoid(6, glm::vec3(2.5)), {"."});
    append(mesh, skinned(placed(fist, wrist), {{arm + 2}}));
    return mesh;
}

Mesh make_leg(Atlas& atlas, int thigh) {
    const Mesh trousers = loft(6, {{7, 2.2}, {10, 2.5}, {13, 2.8}, {17, 2.6}});
    Mesh mesh = atlas.painted(trousers, {"p"});
    append(mesh, atlas.painted(loft(8, {{2, 2.4}, {5, 2.3}, {8, 3.1}, {8.2, 2}}), {"l"}));
    mesh = skinned(mesh, {{thigh + 2, 2}, {thigh + 1, 5}, {thigh + 1, 8.5}, {thigh, 12}});
    const Mesh foot =
        loft(8, {{0, 0}, {0, 2.7, 4.2, 1.4}, {2, 2.7, 4.2, 1.4}, {3.8, 1.8, 2.2}, {4, 0}});
    append(mesh, skinned(atlas.painted(foot, {"l"}), {{thigh + 2}}));
    return placed(mesh, {rest_position(thigh).x, 0, 0});
}

// The sword and the shield are drawn along y, and point forward from the fist.
Mesh held(const Mesh& mesh) {
    return placed(mesh, {0, 0, 0}, turn({90, 0, 0}));
}

Mesh make_hilt(Atlas& atlas) {
    Mesh hilt = loft(4, {{-4.8, 0}, {-3.5, 1.5}, {-2, 0.8}, {3, 0.8}});
    append(hilt, placed(ellipsoid(6, {1.4, 4.4, 1.4}), {0, 3.2, 0}, turn({90, 0, 0})));
    return held(atlas.painted(hilt, {"g"}));
}

Mesh make_blade() {
    // Thick enough to show edge-on.
    return held(faceted(loft(4, {{3.5, 1.2, 1.6}, {17.5, 1.2, 1.9}, {22, 0}})));
}

Mesh make_shield(Atlas& atlas) {
    Mesh shield =
        atlas.painted(loft(12, {{1.5, 0}, {1.5, 6}, {2.8, 6}, {3, 4.8}}), {"g", "g", "g", "l"});
    append(shield, atlas.painted(loft(12, {{3, 4.8}, {4.2, 0}}), {"r"}));
    append(shield, atlas.painted(loft(6, {{3.6, 1.9}, {5.2, 0}}), {"g"}));
    return held(shield);
}

}  // namespace

GltfDocument make_hero() {
    Atlas atlas(colors);
    Mesh body = make_head(atlas);
    append(body, make_trunk(atlas));
    for (const Joint arm : {left_arm, right_arm}) append(body, make_arm(atlas, arm));
    for (const Joint thigh : {left_thigh, right_thigh}) append(body, make_leg(atlas, thigh));
    const Mesh cape = make_cape(atlas);
    const Mesh hilt = make_hilt(atlas);
    const Mesh shield = make_shield(atlas);

    GltfDocument document;
    const int skin = add_skeleton(document);
    const int outfit = add_material(document, {.name = "outfit", .texture = &atlas.image()});
    const int steel = add_material(
        document, {.name = "steel", .color = rgb(0xe2f1fc), .roughness = 0.2, .metallic = 1});

    const auto add_skinned = [&](const char* name, const Mesh& mesh) {
        const int node =
            add_part(document, name, no_parent, {add_primitive(document, mesh, outfit)});
        document.json["nodes"][node]["skin"] = skin;
    };
    add_skinned("body", body);
    add_skinned("cape", cape);
    add_part(document, "sword", right_hand,
             {add_primitive(document, make_blade(), steel), add_primitive(document, hilt, outfit)});
    add_part(document, "shield", left_hand, {add_primitive(document, shield, outfit)});
    return document;
}

}  // namespace dotbake
