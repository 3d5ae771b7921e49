#include <algorithm>

#include "image/palette.h"
#include "support/baking.h"
#include "support/catch.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

BakedSheet bake_hero(const Options& options) {
    return bake_file(source_path("examples/models/hero.glb"),
                     Options{"clips=walk", "camera.directions=3", "animation.frames=3"} + options);
}

std::set<std::uint32_t> all_colors(const BakedSheet& sheet) {
    std::set<std::uint32_t> colors;
    for (const BakedStrip& strip : sheet.strips) {
        for (const Image& frame : strip.frames) colors.merge(colors_of(frame));
    }
    return colors;
}

}  // namespace

TEST_CASE("under a palette every pixel is in it, in every style") {
    const std::string style = GENERATE("pixel", "toon", "matcap", "unlit");
    const std::string name = GENERATE("pico-8", "game-boy", "1-bit");
    const Options extras = GENERATE(
        Options{}, Options{"style.dither=1", "style.posterize=3", "style.outline.color=#123456",
                           "style.outline.creases=on", "part.cape.ramp=#ff00ff,#00ffff"});
    const Palette palette = built_in_palette(name).value();
    for (const std::uint32_t word :
         all_colors(bake_hero(Options{"style=" + style, "style.palette=" + name} + extras))) {
        CHECK(std::ranges::count(palette, word, &Rgba::word) == 1);
    }
}

TEST_CASE("a palette from the model has at most the colours asked for, and by default 32") {
    const std::string style = GENERATE("pixel", "toon", "matcap", "unlit");
    for (const std::size_t most : {2, 5, 16})
        CHECK(all_colors(bake_hero({"style=" + style, "style.colors=" + std::to_string(most)}))
                  .size() <= most);
    if (style == "pixel") CHECK(all_colors(bake_hero({})).size() <= 32);
    if (style == "matcap") CHECK(all_colors(bake_hero({"style=matcap"})).size() > 100);
}

TEST_CASE("an indexed sheet lists the palette first and in its order") {
    const std::string png =
        bake_hero({"style.palette=#ffffff,#ff0000,#000000,#0000ff"}).baked.files.at("hero.png");
    CHECK(png[25] == 3);  // The colour type in the header.
    CHECK(png.substr(png.find("PLTE") + 4, 12) ==
          std::string("\xff\xff\xff\xff\0\0\0\0\0\0\0\xff", 12));
}

TEST_CASE("the palette that a bake writes holds its colours") {
    const BakedSheet sheet = bake_hero({"output.formats=sheet,palette"});
    const Palette palette = parse_palette(sheet.baked.files.at("hero.gpl"), "hero.gpl");
    for (const std::uint32_t word : all_colors(sheet))
        CHECK(std::ranges::count(palette, word, &Rgba::word) == 1);
}

TEST_CASE("one palette can be made for several models") {
    ScratchFolder folder;
    Job job{.overrides = {{"style.colors", "8"}}};
    for (const Rgba color : {red, blue}) {
        GltfDocument model;
        add_part(model, "ball", ball({0, 0, 0}, 1), matt(color));
        job.inputs.push_back(folder.write(hex_color(color) + ".glb", model.glb()));
    }
    write_palette(job, folder / "both.hex");
    const Palette palette = parse_palette(contents_of(folder / "both.hex"), "both.hex");
    CHECK(palette.size() <= 8);
    for (const Rgba color : {red, blue})
        CHECK(std::ranges::any_of(palette,
                                  [&](Rgba entry) { return channel_distance(entry, color) < 12; }));
}

TEST_CASE("under four greys, two colours of one lightness stay apart and a ball keeps its shades") {
    GltfDocument model;
    add_part(model, "left", quad({-2, 0}, {0, 2}), matt({200, 90, 80, 255}));
    add_part(model, "right", quad({0, 0}, {2, 2}), matt({40, 150, 110, 255}));
    const Options options = front_view + Options{"style.palette=grey-4", "style.outline=none"};
    const Image frame = bake_model(model, options).first_frame();
    CHECK(frame.at(-10, -10) != frame.at(10, -10));

    GltfDocument round;
    add_part(round, "ball", ball({0, 0, 0}, 2), matt(green));
    CHECK(colors_of(bake_model(round, options).first_frame()).size() >= 2);
}

}  // namespace dotbake::test
