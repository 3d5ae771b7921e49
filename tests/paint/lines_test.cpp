#include <algorithm>

#include "base/exact_math.h"
#include "image/png.h"
#include "support/baking.h"
#include "support/catch.h"

namespace dotbake::test {
namespace {

constexpr Rgba ink{255, 0, 255, 255};
const Options inked = front_view + Options{"style.outline.color=#ff00ff"};

int sides_where(const Image& image, int x, int y, bool opaque) {
    int sides = 0;
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}})
        sides += static_cast<int>((image.at_or(x + step.x, y + step.y).a != 0) == opaque);
    return sides;
}

}  // namespace

TEST_CASE("the outer line is exactly the pixels beside the silhouette, or when inset on its edge") {
    GltfDocument model;
    add_part(model, "ball", ball({0.03F, 0, 0}, 1.26F), matt(red));
    add_part(model, "bar",
             transformed(box({0, -0.3F, -0.3F}, {3, 0.3F, 0.3F}), rotation_about(2, 24)),
             matt(blue));
    const Options options =
        inked + Options{std::string("style=") + GENERATE("pixel", "toon", "unlit")};
    const Image plain = bake_model(model, options + Options{"style.outline=none"}).first_frame();
    const Image outer = bake_model(model, options + Options{"style.outline=outer"}).first_frame();
    const Image inset =
        bake_model(model, options + Options{"style.outline=outer", "style.outline.place=inset"})
            .first_frame();
    const Rect area = grown(plain.rect, 2);
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const bool solid = plain.at_or(x, y).a != 0;
            REQUIRE((outer.at_or(x, y) == ink) == (!solid && sides_where(plain, x, y, true) > 0));
            REQUIRE((inset.at_or(x, y) == ink) == (solid && sides_where(plain, x, y, false) > 0));
        }
    }
}

TEST_CASE("left to itself the outer line is a dark shade of its neighbour") {
    GltfDocument model;
    add_part(model, "left", quad({-1, 0}, {0, 1}), matt(red));
    add_part(model, "right", quad({0, 0}, {1, 1}), matt(green));
    const Image frame = bake_model(model, front_view).first_frame();
    CHECK(luma(frame.at(-11, -5)) < 50);
    CHECK(frame.at(-11, -5).r > frame.at(-11, -5).g);
    CHECK(frame.at(10, -5).g > frame.at(10, -5).r);
}

TEST_CASE("an inner line lies on the far side of a step, one pixel wide and with cut corners") {
    Geometry both = quad({-2, -2}, {2, 2});
    append(both, quad({-1, -1}, {1, 1}, 1));
    GltfDocument model;
    add_part(model, "steps", both, matt(green));
    const Image frame = cropped(bake_model(model, inked).first_frame(), {-19, -19, 19, 19});
    CHECK(std::ranges::count(frame.cells, ink) == 4 * 20);
    for (int i = -10; i < 10; ++i)
        CHECK((frame.at(i, -11) == ink && frame.at(i, 10) == ink && frame.at(-11, i) == ink &&
               frame.at(10, i) == ink));
    CHECK(std::ranges::count(
              cropped(bake_model(model, inked + Options{"style.outline=outer"}).first_frame(),
                      frame.rect)
                  .cells,
              ink) == 0);
}

TEST_CASE("two parts of one colour get a line even where they cut into each other") {
    GltfDocument model;
    add_part(model, "body", quad({-2, -2}, {2, 2}), matt(green));
    add_part(model, "badge", quad({-1, -1}, {1, 1}, 0.02F), matt(green));
    const Image frame = bake_model(model, inked).first_frame();
    CHECK(frame.at(10, 0) == ink);
    CHECK(frame.at(9, 0) != ink);
    CHECK(frame.at(11, 0) != ink);
}

TEST_CASE("a surface seen at a grazing angle has no false lines") {
    GltfDocument model;
    add_part(model, "slope",
             transformed(quad({-12, -1}, {12, 1}), rotation_about(1, GENERATE(60, 75, 83))),
             matt(green));
    add_part(model, "ball", ball({0, 5, 0}, 3), matt(green));
    CHECK(bake_model(model, inked).first_frame() ==
          bake_model(model, inked + Options{"style.outline=outer"}).first_frame());
}

TEST_CASE("a faint seam in a texture becomes one line") {
    Image planks({0, 0, 80, 80}, {150, 100, 60, 255});
    for (int y = 0; y < 80; ++y) std::fill_n(&planks.at(29, y), 5, Rgba{125, 84, 50, 255});
    GltfDocument model;
    Json material = matt(white);
    material["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
        model.add_texture(encode_png(planks, {}));
    add_part(model, "door", quad({0, 0}, {2, 2}), material);
    const Image frame = bake_model(model, front_view).first_frame();
    for (int x = 1; x < 20; ++x)
        CHECK((luma(frame.at(x, -10)) < luma(frame.at(0, -10))) == (x == 7));
}

TEST_CASE("a crease highlight is one pixel wide, on the lit side of the ridge") {
    GltfDocument model;
    add_part(model, "cube", transformed(box(glm::vec3(-1), glm::vec3(1)), rotation_about(1, 45)),
             matt(green));
    const Image plain = bake_model(model, front_view).first_frame();
    const Image creased =
        bake_model(model, front_view + Options{"style.outline.creases=on"}).first_frame();
    for (int x = -12; x < 12; ++x)
        CHECK((luma(creased.at(x, 0)) > luma(plain.at(x, 0)) + 10) == (x == -1));
}

TEST_CASE("a part can have its own style, colour and outline") {
    GltfDocument model;
    add_part(model, "left", ball({-2, 0, 0}, 1), matt(red));
    add_part(model, "right", ball({2, 0, 0}, 1), matt(red));
    const Image frame =
        bake_model(model, front_view + Options{"part.r*.style=unlit", "part.r*.color=#3250d2",
                                               "part.r*.outline=none"})
            .first_frame();
    const std::set<std::uint32_t> right = colors_of(cropped(frame, {0, -20, 40, 20}));
    REQUIRE(right.size() == 1);
    CHECK(channel_distance(std::bit_cast<Rgba>(*right.begin()), blue) <= 2);
    CHECK(colors_of(cropped(frame, {-40, -20, 0, 20})).size() == 4);
}

}  // namespace dotbake::test
