#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

#include "base/exact_math.h"
#include "support/baking.h"
#include "support/catch.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

// The keys of a one-second loop, from a function of the angle round it.
template <typename Value>
void add_loop(GltfDocument& model, int node, const std::string& path,
              const std::function<Value(double)>& value_at) {
    std::vector<float> times;
    std::vector<Value> values;
    for (int key = 0; key <= 12; ++key) {
        times.push_back(static_cast<float>(key) / 12);
        values.push_back(value_at(30.0 * key));
    }
    model.animate("idle", node, path, times, values);
}

glm::vec4 turn_about_z(double degrees) {
    return {0, 0, sin_degrees(degrees / 2), cos_degrees(degrees / 2)};
}

// A still body, and above it a ball that rises and falls by so many pixels.
GltfDocument bobbing_head(float pixels, double phase_degrees = 0) {
    GltfDocument model;
    const int body = add_part(model, "body", ball({0.03F, 0.7F, 0}, 0.72F), matt(blue));
    const int head = add_part(model, "head", ball({0.11F, 2.63F, 0}, 0.57F), matt(red));
    model.json["nodes"][body]["children"] = {head};
    add_loop<glm::vec3>(model, head, "translation", [=](double angle) {
        return glm::vec3(0, pixels / 20 * sin_degrees(angle + phase_degrees), 0);
    });
    return model;
}

constexpr Rect above_the_body{-50, -60, 50, -17};
constexpr Rect body_only{-50, -17, 50, 9};

std::set<int> head_heights(const BakedStrip& strip) {
    std::set<int> heights;
    for (const Image& frame : strip.frames) heights.insert(opaque_bounds(frame).top);
    return heights;
}

// The hero, with its clips replaced by a slide of the whole of it.
std::string sliding_hero(const glm::vec3& meters) {
    const std::string glb = contents_of(source_path("examples/models/hero.glb"));
    const auto word = [&](std::size_t at) {
        return std::bit_cast<std::uint32_t>(
            std::array{glb[at], glb[at + 1], glb[at + 2], glb[at + 3]});
    };
    const std::string_view binary = std::string_view(glb).substr(28 + word(12));
    GltfDocument model;
    model.add_view(binary.data(), binary.size());
    model.json = Json::parse(glb.substr(20, word(12)));
    model.json.erase("animations");
    const int root =
        model.add("nodes", {{"name", "sled"}, {"children", model.json["scenes"][0]["nodes"]}});
    model.json.erase("scenes");
    model.animate<glm::vec3>("slide", root, "translation", {0, 1}, {glm::vec3(0), meters});
    return model.glb();
}

}  // namespace

TEST_CASE("a model that slides by fractions of a pixel is one drawing, moved") {
    const std::string look =
        GENERATE("style=pixel", "style=toon", "style=matcap", "style=unlit", "camera.samples=1",
                 "camera.samples=2", "style.dither=0.8", "style.light.cast_shadows=on");
    CAPTURE(look);
    ScratchFolder folder;
    const auto file = folder.write("hero.glb", sliding_hero({0.137F, 0.059F, 0.083F}));
    for (const BakedStrip& strip :
         bake_file(file, {"animation.root_motion=keep", "camera.directions=5", look}).strips) {
        for (const Image& frame : strip.frames)
            REQUIRE(drawing_of(frame) == drawing_of(strip.frames[0]));
        CHECK(opaque_bounds(strip.frames.back()) != opaque_bounds(strip.frames.front()));
    }
}

TEST_CASE("without flicker control the same slide is redrawn") {
    ScratchFolder folder;
    const auto file = folder.write("hero.glb", sliding_hero({0.137F, 0.059F, 0.083F}));
    const BakedStrip strip = bake_file(file, {"animation.root_motion=keep", "camera.directions=1",
                                              "animation.steady=off"})
                                 .strips[0];
    CHECK(drawing_of(strip.frames[0]) != drawing_of(strip.frames[1]));
}

TEST_CASE("a part that bobs on a still body is one drawing, and so is the body") {
    const BakedStrip strip =
        bake_model(bobbing_head(GENERATE(0.5F, 1.3F, 3.4F)), front_view).strips[0];
    for (const Image& frame : strip.frames) {
        CHECK(drawing_of(cropped(frame, above_the_body)) ==
              drawing_of(cropped(strip.frames[0], above_the_body)));
        CHECK(cropped(frame, body_only) == cropped(strip.frames[0], body_only));
    }
}

TEST_CASE("a bob of half a pixel shows as a bob of one, and only under a quarter does it vanish") {
    const double phase = GENERATE(0, 90, 210, 270);
    for (const float pixels : {0.27F, 0.5F, 0.95F}) {
        const std::set<int> heights =
            head_heights(bake_model(bobbing_head(pixels, phase), front_view).strips[0]);
        REQUIRE(heights.size() == 2);
        CHECK(*heights.rbegin() - *heights.begin() == 1);
    }
    CHECK(head_heights(bake_model(bobbing_head(0.15F, phase), front_view).strips[0]).size() == 1);
}

TEST_CASE("a faint turn is not frozen") {
    // The tip of the arm, 15 pixels out, swings through 0.4 of a pixel.
    GltfDocument model;
    const int arm =
        add_part(model, "arm", box({-1.5F, -0.2F, -0.2F}, {1.5F, 0.2F, 0.2F}), matt(red));
    add_loop<glm::vec4>(model, arm, "rotation",
                        [](double angle) { return turn_about_z(0.76 * sin_degrees(angle)); });
    const BakedStrip strip = bake_model(model, front_view).strips[0];
    CHECK(strip.frames[3] != strip.frames[9]);
}

TEST_CASE("whenever a part moves a pixel and a half, the next frame differs") {
    std::mt19937 random(7);
    for (int trial = 0; trial < 12; ++trial) {
        const double length = 0.6 + static_cast<double>(random() % 20) / 10;
        const double swing = 5 + static_cast<double>(random() % 40);
        const auto angle_at = [&](double round) { return 20 * trial + swing * sin_degrees(round); };
        GltfDocument model;
        const int arm =
            add_part(model, "arm", box({0, -0.15F, -0.15F}, {length, 0.15F, 0.15F}), matt(red));
        add_loop<glm::vec4>(model, arm, "rotation",
                            [&](double round) { return turn_about_z(angle_at(round)); });
        const BakedStrip strip = bake_model(model, front_view).strips[0];
        for (int i = 0; i < 12; ++i) {
            const double tip_pixels =
                20 * length * std::abs(sin_degrees((angle_at(30 * i + 30) - angle_at(30 * i)) / 2));
            CAPTURE(trial, i, tip_pixels);
            if (tip_pixels >= 1.5) REQUIRE(strip.frames[i] != strip.frames[(i + 1) % 12]);
        }
    }
}

TEST_CASE("a planted foot stays put under a body that sways") {
    GltfDocument model;
    const int body = add_part(model, "body", ball({0, 2.6F, 0}, 0.6F), matt(blue));
    const int foot = add_part(model, "foot", ball({0.04F, 0.45F, 0}, 0.45F), matt(red));
    model.json["nodes"][body]["children"] = {foot};
    const auto sway = [](double angle) {
        return glm::vec3(0.17 * sin_degrees(angle), 0.08 * cos_degrees(angle), 0);
    };
    add_loop<glm::vec3>(model, body, "translation", sway);
    add_loop<glm::vec3>(model, foot, "translation", [&](double angle) { return -sway(angle); });
    const BakedStrip strip = bake_model(model, front_view).strips[0];
    for (const Image& frame : strip.frames)
        CHECK(cropped(frame, body_only) == cropped(strip.frames[0], body_only));
}

TEST_CASE("fast motion leaves no trail") {
    GltfDocument model;
    const int node = add_part(model, "ball", ball({2, 0, 0}, 0.5F), matt(red));
    add_loop<glm::vec4>(model, node, "rotation", turn_about_z);
    const BakedStrip strip =
        bake_model(model, front_view + Options{"style.outline=none", "camera.pivot=0,0,0"})
            .strips[0];
    for (int i = 0; i < 12; ++i) {
        const glm::ivec2 middle(round_to_int(20 * cos_degrees(30 * i)),
                                round_to_int(-20 * sin_degrees(30 * i)));
        CHECK(count_opaque(cropped(strip.frames[i],
                                   {middle.x - 6, middle.y - 6, middle.x + 6, middle.y + 6})) ==
              count_opaque(strip.frames[i]));
    }
}

TEST_CASE("the seam of a loop is no rougher than its other steps") {
    for (const BakedStrip& strip :
         bake_file(source_path("examples/models/hero.glb"), {"clips=idle"}).strips) {
        std::vector<int> changes;
        for (std::size_t i = 0; i < strip.frames.size(); ++i) {
            const Image& next = strip.frames[(i + 1) % strip.frames.size()];
            changes.push_back(std::inner_product(next.cells.begin(), next.cells.end(),
                                                 strip.frames[i].cells.begin(), 0, std::plus(),
                                                 std::not_equal_to()));
        }
        CHECK(changes.back() <= *std::max_element(changes.begin(), changes.end() - 1));
    }
}

TEST_CASE("a clip that ends in the pose it began with ends on the same drawing") {
    for (const BakedStrip& strip :
         bake_file(source_path("examples/models/hero.glb"), {"clips=attack"}).strips) {
        CHECK(strip.frames.front() == strip.frames.back());
    }
}

}  // namespace dotbake::test
