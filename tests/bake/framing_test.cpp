#include "support/baking.h"
#include "support/catch.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

// Two metres tall, with a small clip and one that rises three metres.
GltfDocument pillar(float units_per_meter = 1) {
    GltfDocument model;
    const int node = add_part(model, "pillar",
                              box(glm::vec3(-0.5F, 0, -0.5F) * units_per_meter,
                                  glm::vec3(0.5F, 2, 0.5F) * units_per_meter),
                              matt(red));
    model.animate<glm::vec3>("nudge", node, "translation", {0, 1},
                             {{0, 0, 0}, {0, 0.2F * units_per_meter, 0}});
    model.animate<glm::vec3>("leap", node, "translation", {0, 1},
                             {{0, 0, 0}, {0, 3 * units_per_meter, 0}});
    return model;
}

Rect drawn_area(const BakedSheet& sheet) {
    Rect area;
    for (const BakedStrip& strip : sheet.strips) {
        for (const Image& frame : strip.frames) area = enclosing(area, opaque_bounds(frame));
    }
    return area;
}

const std::filesystem::path hero = source_path("examples/models/hero.glb");

}  // namespace

TEST_CASE("a square on pixel corners covers exactly its pixels, with the origin at the anchor") {
    GltfDocument model;
    add_part(model, "square", quad({-0.5F, 0}, {1, 2}), matt(red));
    CHECK(bake_model(model, front_view + bare).first_frame() == Image({-5, -20, 10, 0}, red));
}

TEST_CASE("the figure is the longest side at rest, whatever the units and the clips") {
    const float units = GENERATE(0.001F, 1.F, 100.F);
    const Options options = bare + Options{"camera.view=front", GENERATE("clips=*", "clips=nudge")};
    CHECK(drawing_of(bake_model(pillar(units), options).first_frame()).height() == 48);
    CHECK(drawing_of(bake_model(pillar(units), options + Options{"camera.figure=20"}).first_frame())
              .height() == 20);
}

TEST_CASE("a cell alone gets the largest scale that fits, and names the clip that limits it") {
    const BakedSheet sheet = bake_model(pillar(), {"camera.view=front", "camera.size=40x52"});
    CHECK(sheet.first_frame().width() == 40);
    CHECK(drawn_area(sheet).height() >= 51);
    CHECK(sheet.meta["pixelsPerMeter"].get<double>() ==
          Approx(10).margin(0.15));  // 5 m, in 52 pixels less the outline.
    CHECK(sheet.baked.reports[0].limiting_clip == "leap");
}

TEST_CASE(
    "a frame that does not fit is an error that names the clip and the size, unless cropped") {
    const Options options = front_view + Options{"camera.size=30"};
    const std::string error = error_of([&] { bake_model(pillar(), options); });
    CHECK(contains(error, "clip \"leap\" does not fit"));
    CHECK(contains(error, "--size 12x52"));
    CHECK(bake_model(pillar(), front_view + Options{"camera.size=12x52"}).strips.size() == 2);

    const Image whole = bake_model(pillar(), front_view).strip("leap_s").frames[2];
    const Image cut =
        bake_model(pillar(), options + Options{"camera.crop=on"}).strip("leap_s").frames[2];
    CHECK(cut == cropped(whole, cut.rect));
}

TEST_CASE("nothing is cut off: a larger cell shows no more") {
    const std::string sizing =
        GENERATE("camera.figure=23", "camera.figure=48", "camera.size=37x41", "camera.size=64");
    const Options options{std::string("camera.pitch=") + GENERATE("0", "41"),
                          "camera.directions=3"};
    const BakedSheet tight = bake_file(hero, options + Options{sizing});
    const BakedSheet roomy = bake_file(
        hero, options + Options{"camera.size=120",
                                "camera.pixels_per_meter=" + tight.meta["pixelsPerMeter"].dump()});
    for (std::size_t s = 0; s < tight.strips.size(); ++s) {
        for (std::size_t f = 0; f < tight.strips[s].frames.size(); ++f) {
            REQUIRE(cropped(tight.strips[s].frames[f], roomy.first_frame().rect) ==
                    roomy.strips[s].frames[f]);
        }
    }
}

TEST_CASE("a model far from its origin pivots on the middle of its base") {
    GltfDocument model;
    add_part(model, "far", box({99, 7, -41}, {101, 8, -39}), matt(red));
    CHECK(bake_model(model, {}).meta["pivot"] == Json{100, 7, -40});
    CHECK(opaque_bounds(bake_model(model, front_view + bare + Options{"camera.pivot=99,8,-40"})
                            .first_frame()) == Rect{0, 0, 20, 10});
}

TEST_CASE("a camera setting that could have no effect is an error") {
    CHECK(contains(error_of([] { bake_model(pillar(), {"camera.distance=3"}); }),
                   "only a perspective camera"));
    CHECK(contains(
        error_of([] {
            bake_model(pillar(), {"variant.a.camera.pitch=10", "variant.b.camera.pitch=20"});
        }),
        "variants share one"));
}

TEST_CASE("named views set pitch and directions together") {
    const auto view = [](const std::string& name) {
        const BakedSheet sheet =
            bake_model(pillar(), {"camera.view=" + name, "clips=nudge", "animation.frames=1"});
        std::string text = sheet.meta["pitch"].dump();
        for (const BakedStrip& strip : sheet.strips)
            text += " " + strip.tag["facing"].get<std::string>();
        return text;
    };
    CHECK(view("side") == "0 e w");
    CHECK(view("top-down") == "90 s e n w");
    CHECK(view("isometric") == "30 se ne nw sw");
}

TEST_CASE("a turntable shows a still prop from each direction in turn") {
    GltfDocument model;
    add_part(model, "step", box({0, 0, 0}, {1, 1, 2}), matt(red));
    const BakedSheet turning =
        bake_model(model, front_view + bare + Options{"turntable=1", "animation.frames=4"});
    const BakedSheet around = bake_model(model, front_view + bare + Options{"camera.directions=4"});
    REQUIRE(turning.strips.size() == 1);
    CHECK(turning.strips[0].tag["loop"] == true);
    for (int i = 0; i < 4; ++i) CHECK(turning.strips[0].frames[i] == around.strips[i].frames[0]);
}

}  // namespace dotbake::test
