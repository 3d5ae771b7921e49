#include <cmath>

#include "base/exact_math.h"
#include "image/png.h"
#include "support/baking.h"
#include "support/catch.h"

namespace dotbake::test {
namespace {

// With a field of 90 degrees and a cell of 40, a point at (x, y) that is d ahead of the eye lands
// on 20 (x, -y) / d.
const Options wide_lens{"camera.view=front", "camera.perspective=90", "camera.size=40",
                        "camera.target=0,0,0", "camera.distance=4"};

}  // namespace

TEST_CASE("at yaw 90 the model's front faces screen right, and pitch lowers what is near") {
    GltfDocument model;
    add_part(model, "nose", box({-0.1F, -0.1F, 1.9F}, {0.1F, 0.1F, 2.1F}), matt(red));
    const Options options = bare + Options{"camera.pixels_per_meter=10", "camera.pivot=0,0,0"};
    const BakedSheet level =
        bake_model(model, options + Options{"camera.pitch=0", "camera.directions=4"});
    CHECK(opaque_bounds(level.strip("rest_e").frames[0]) == Rect{19, -1, 21, 1});
    CHECK(opaque_bounds(level.strip("rest_w").frames[0]) == Rect{-21, -1, -19, 1});
    CHECK(opaque_bounds(bake_model(model, options + Options{"camera.pitch=90"}).first_frame()) ==
          Rect{-1, 19, 1, 21});
    // Two metres ahead, times the sine of 30 degrees.
    CHECK(opaque_bounds(bake_model(model, options + Options{"camera.pitch=30"}).first_frame()) ==
          Rect{-1, 9, 1, 11});
}

TEST_CASE("a pixel is drawn when at least half of its samples are covered") {
    const auto width = [](float pixels, int samples) {
        GltfDocument model;
        add_part(model, "strip", quad({0, 0}, {pixels / 10, 1}), matt(red));
        return drawing_of(
                   bake_model(model, front_view + bare +
                                         Options{"camera.samples=" + std::to_string(samples)})
                       .first_frame())
            .width();
    };
    // The samples lie at 1/2; at 1/4 and 3/4; and at 1/8, 3/8, 5/8 and 7/8.
    CHECK(width(3.45F, 1) == 3);
    CHECK(width(3.55F, 1) == 4);
    CHECK(width(3.2F, 2) == 3);
    CHECK(width(3.3F, 2) == 4);
    CHECK(width(3.35F, 4) == 3);
    CHECK(width(3.4F, 4) == 4);
}

TEST_CASE("a frame of many tiles has no seams") {
    GltfDocument model;
    add_part(model, "square", quad({-20, -15}, {20, 15}), matt(red));
    const std::string samples = GENERATE("1", "2", "4");
    CHECK(
        bake_model(model, front_view + bare + Options{"camera.samples=" + samples}).first_frame() ==
        Image({-200, -150, 200, 150}, red));
}

TEST_CASE("under perspective, what is twice as near is twice as large") {
    GltfDocument model;
    add_part(model, "far", quad({-1, 0}, {0, 1}, 0), matt(red));
    add_part(model, "near", quad({0, 0}, {1, 1}, 2), matt(blue));
    const Image frame = bake_model(model, bare + wide_lens).first_frame();
    CHECK(cropped(frame, {-5, -5, 0, 0}) == Image({-5, -5, 0, 0}, red));
    CHECK(cropped(frame, {0, -10, 10, 0}) == Image({0, -10, 10, 0}, blue));
    CHECK(count_opaque(frame) == 25 + 100);
}

TEST_CASE("a floor that runs behind the eye is clipped, and its texture keeps its perspective") {
    // One metre below the eye, from 10 ahead to 10 behind. The far quarter, from 5 on, is blue.
    Image stripes({0, 0, 1, 4}, red);
    stripes.at(0, 0) = blue;
    GltfDocument model;
    Json material = matt(white);
    material["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
        model.add_texture(encode_png(stripes, {}), {{"magFilter", 9728}});
    material["alphaMode"] = GENERATE("OPAQUE", "MASK");
    add_part(model, "floor", transformed(quad({-900, -14}, {900, 6}, -1), rotation_about(0, -90)),
             material);
    const Image frame = bake_model(model, bare + wide_lens).first_frame();
    CHECK(opaque_bounds(frame) == Rect{-20, 2, 20, 20});
    CHECK(cropped(frame, {-20, 2, 20, 4}) == Image({-20, 2, 20, 4}, blue));
    CHECK(cropped(frame, {-20, 4, 20, 20}) == Image({-20, 4, 20, 20}, red));
}

TEST_CASE("left to itself a perspective camera comes as near as it can without cutting anything") {
    GltfDocument model;
    add_part(model, "ball", ball({3, 1, 0}, 1), matt(red));
    const Image frame =
        bake_model(model, bare + Options{"camera.perspective=60", "camera.size=50"}).first_frame();
    CHECK(drawing_of(frame).width() == 48);
    CHECK(drawing_of(frame).height() == 48);
}

TEST_CASE("a perspective camera follows the joint that it aims at") {
    GltfDocument model;
    const int node = add_part(model, "head", quad({-1, -1}, {1, 1}), matt(red));
    model.animate<glm::vec3>("rise", node, "translation", {0, 1}, {{0, 0, 0}, {0, 7, 0}});
    const BakedSheet sheet = bake_model(model, bare + wide_lens + Options{"camera.target=head"});
    for (const Image& frame : sheet.strips[0].frames) {
        CHECK(opaque_bounds(frame) == Rect{-5, -5, 5, 5});
    }
}

}  // namespace dotbake::test
