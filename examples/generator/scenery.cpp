// Smooth, plainly coloured things: the ball, and the glade around the hero.
#include "mesh_writer.h"
#include "models.h"

namespace dotbake {
namespace {

using Json = nlohmann::json;

Json add_plain(GltfDocument& document, const Mesh& mesh, const Finish& finish) {
    return add_primitive(document, mesh, add_material(document, finish));
}

Json recolored(GltfDocument& document, Json primitive, const Finish& finish) {
    primitive["material"] = add_material(document, finish);
    return primitive;
}

std::vector<Json> add_mushroom(GltfDocument& document) {
    const Mesh cap =
        loft(20, {{5, 0}, {5, 4.4}, {5.7, 5}, {7, 4.7}, {8.4, 3.6}, {9.4, 1.9}, {9.7, 0}});
    Mesh pale = loft(10, {{-0.5, 1.8}, {1.2, 2.1}, {5, 1.4}});
    const Mesh spot = placed(loft(10, {{-0.3, 1.5}, {0.25, 0}}), {0, 5, 0});
    const std::vector<glm::vec3> spot_degrees{{20, 40, 0},   {58, -25, 0}, {64, 50, 0},
                                              {55, -100, 0}, {55, 130, 0}, {50, 200, 0}};
    for (const glm::vec3& degrees : spot_degrees) {
        append(pale, placed(spot, {0, 4.85, 0}, turn(degrees)));
    }
    return {add_plain(document, cap, {"mushroom_cap", rgb(0xe8604c)}),
            add_plain(document, pale, {"mushroom_stem", rgb(0xfaf0dc)})};
}

}  // namespace

GltfDocument make_ball() {
    constexpr float radius = 16;
    GltfDocument document;
    const Mesh ball = placed(ellipsoid(32, glm::vec3(radius)), {0, radius, 0});
    add_part(
        document, "ball", no_parent,
        {add_plain(document, ball, {.name = "gloss", .color = rgb(0xe5304a), .roughness = 0.2})});
    return document;
}

void add_scenery(GltfDocument& document) {
    // The props share their vertices, which keeps the file small.
    const Json turf =
        add_plain(document, loft(40, {{-2.4, 27.4}, {-1.2, 28}, {-0.3, 27.4}, {0, 26}, {0, 0}}),
                  {"turf", rgb(0x86c95e)});
    const Json soil = recolored(document, turf, {"soil", rgb(0xa9774f)});
    const Json stone = add_plain(document, ellipsoid(24, {1, 1, 1}), {"stone", rgb(0xa9b2c3)});
    const Json leaves = recolored(document, stone, {"leaves", rgb(0x4aa866)});
    const Json trunk = add_plain(document, loft(12, {{0, 4}, {2, 2.8}, {8, 2.2}, {26, 1.8}}),
                                 {"bark", rgb(0x96684a)});
    const std::vector<Json> mushroom = add_mushroom(document);

    const int scenery = add_node(document, "scenery", no_parent);
    const auto add_prop = [&](const char* name, const std::vector<Json>& primitives,
                              const glm::vec3& position, const glm::vec3& scale) {
        const int node = add_part(document, name, scenery, primitives, position);
        document.json["nodes"][node]["scale"] = {scale.x, scale.y, scale.z};
    };
    add_prop("ground", {turf}, {0, 0, 0}, {1, 1, 1});
    add_prop("soil", {soil}, {0, -1.5, 0}, {0.97, 2, 0.97});
    add_prop("trunk", {trunk}, {17, 0, -14}, {1, 1, 1});
    add_prop("crown_top", {leaves}, {18, 37, -15}, {9, 8, 8});
    add_prop("crown_left", {leaves}, {12, 30, -14}, {7, 6, 6});
    add_prop("crown_right", {leaves}, {22, 29, -11}, {7, 6.5, 6.5});
    add_prop("shrub", {leaves}, {-11, 4, -15}, {8, 8, 7});
    add_prop("small_shrub", {leaves}, {-18, 2.5, -9}, {5.5, 5.5, 5.5});
    add_prop("rock", {stone}, {8, 2.5, 13}, {7, 6, 5.5});
    add_prop("pebble", {stone}, {16, 0.7, 15}, {3.4, 2.6, 3});
    add_prop("mushroom", mushroom, {-17, 0, 14}, {1, 1, 1});
    add_prop("small_mushroom", mushroom, {-10, 0, 20}, {0.6, 0.6, 0.6});
}

}  // namespace dotbake
