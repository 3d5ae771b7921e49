// The classic styles, against the formulas of docs/look.md worked out here in doubles.
#include <algorithm>
#include <cmath>
#include <random>

#include "image/png.h"
#include "support/baking.h"
#include "support/catch.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

const Options light_from_above_right{"style.light=0.48,0.6,0.64", "style.outline=none"};

// The one colour of a square that faces the viewer but has this normal.
Rgba color_for(const glm::dvec3& normal, Rgba surface, const Options& options) {
    Geometry square = quad({0, 0}, {1, 1});
    square.normals.assign(4, normal);
    GltfDocument model;
    add_part(model, "square", square, matt(surface));
    return bake_model(model, front_view + light_from_above_right + options).first_frame().at(5, -5);
}

glm::dvec3 unit_of(Rgba color) {
    return glm::dvec3(color.r, color.g, color.b) / 255.0;
}

bool is_near(Rgba actual, const glm::dvec3& expected) {
    const glm::dvec3 off = glm::abs(unit_of(actual) - expected) * 255.0;
    return std::max({off.r, off.g, off.b}) <= 1.1;
}

double light_squared(const glm::dvec3& normal) {
    return std::pow(glm::dot(normal, glm::dvec3(0.48, 0.6, 0.64)) * 0.5 + 0.5, 2);
}

std::vector<glm::dvec3> some_normals() {
    std::mt19937 random(11);
    const auto component = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
    std::vector<glm::dvec3> normals(12);
    for (glm::dvec3& normal : normals)
        normal = glm::normalize(glm::dvec3{component(), component(), 0.3 + std::abs(component())});
    return normals;
}

// Red grows to the right and green upward, so a lookup tells where it was made.
Image coordinate_matcap() {
    Image image({0, 0, 256, 256});
    for (int i = 0; i < 256 * 256; ++i)
        image.cells[i] = {static_cast<std::uint8_t>(i % 256),
                          static_cast<std::uint8_t>(255 - i / 256), 0, 255};
    return image;
}

}  // namespace

TEST_CASE("unlit is the base colour alone") {
    CHECK(color_for({0, -0.6, 0.8}, {12, 130, 251, 255}, {"style=unlit"}) ==
          Rgba{12, 130, 251, 255});
}

TEST_CASE("toon cuts the squared light into bands between shadow and full colour") {
    for (const glm::dvec3& normal : some_normals()) {
        const double in_bands = 4 * light_squared(normal);
        if (std::abs(in_bands - std::round(in_bands)) < 0.02) continue;
        const double brightness = 0.3 + 0.7 * std::floor(in_bands) / 3;
        CHECK(is_near(color_for(normal, green, {"style=toon", "style.bands=4", "style.shadow=0.3"}),
                      unit_of(green) * brightness));
    }
}

TEST_CASE("matcap shades where the matcap is dim, and shows it where it is bright") {
    ScratchFolder folder;
    const Options options{
        "style=matcap", "style.shadow=0.2", "style.matcap.threshold=0.7", "style.matcap.blend=0.6",
        "style.matcap=" + folder.write("cap.png", encode_png(coordinate_matcap(), {})).string()};
    const bool tinted = GENERATE(false, true);
    const glm::dvec3 texture = unit_of(blue);
    const glm::dvec3 color = tinted ? glm::dvec3(1, 0.4, 0) : texture;
    std::set<bool> kinds;
    for (const glm::dvec3& normal : some_normals()) {
        const glm::dvec3 cap((glm::dvec2(normal) * 128.0 + 127.5) / 255.0, 0);
        const bool highlight = std::max(cap.r, cap.g) >= 0.7;
        const glm::dvec3 shade = glm::mix(color * 0.2, color, light_squared(normal));
        kinds.insert(highlight);
        CHECK(is_near(
            color_for(normal, blue, tinted ? options + Options{"style.color=#ff6600"} : options),
            (highlight ? cap : shade) * 0.6 + texture * 0.4));
    }
    CHECK(kinds.size() == 2);
}

TEST_CASE("each built-in matcap gives a ball a highlight, and a wrong name gets a suggestion") {
    GltfDocument model;
    add_part(model, "ball", ball({0, 0, 0}, 2), matt({120, 0, 0, 255}));
    for (const std::string name : {"gloss", "metal", "rim", "clay"}) {
        const Image frame =
            bake_model(model, front_view + Options{"style=matcap", "style.matcap=" + name})
                .first_frame();
        const auto bright =
            std::ranges::count_if(frame.cells, [](Rgba pixel) { return pixel.g > 120; });
        CHECK(bright > 10);
        CHECK(bright < count_opaque(frame) / 2);
    }
    CHECK(contains(error_of([&] {
                       bake_model(model, {"style=matcap", "style.matcap=glos"});
                   }),
                   "Did you mean \"gloss\"?"));
}

TEST_CASE("posterizing spreads levels evenly, or rounds down to a step") {
    const auto posterized = [](Rgba color, const std::string& option) {
        return color_for({0, 0, 1}, color, {"style=unlit", option});
    };
    CHECK(posterized({42, 43, 200, 255}, "style.posterize=4") == Rgba{0, 85, 170, 255});
    CHECK(posterized({0, 255, 128, 255}, "style.posterize=2") == Rgba{0, 255, 255, 255});
    CHECK(posterized({50, 102, 254, 255}, "style.posterize.step=0.2") == Rgba{0, 102, 204, 255});
    CHECK(posterized({50, 102, 254, 255}, "style.posterize.step=0") == Rgba{50, 102, 254, 255});
}

TEST_CASE("the order is shade, posterize, palette") {
    // 100 posterizes to 0, whose nearest is black, though the grey was nearer before.
    CHECK(color_for({0, 0, 1}, {100, 100, 100, 255},
                    {"style=unlit", "style.posterize=2", "style.palette=#000000,#606060"}) ==
          black);
}

TEST_CASE("the light stays with the camera unless it is to turn with the model") {
    GltfDocument model;
    add_part(model, "ball", ball({0, 0, 0}, 1), matt(red));
    const Options options =
        front_view + Options{"style=toon", "style.light=1,0,0", "camera.directions=s,n"};
    const auto right_is_lighter = [](const BakedStrip& strip) {
        return strip.frames[0].at(7, 0).r > strip.frames[0].at(-8, 0).r;
    };
    CHECK(right_is_lighter(bake_model(model, options).strips[1]));
    const BakedSheet turning = bake_model(model, options + Options{"style.light.space=model"});
    CHECK(right_is_lighter(turning.strips[0]));
    CHECK_FALSE(right_is_lighter(turning.strips[1]));
}

TEST_CASE("a cast shadow falls where the light says") {
    // The light comes from the upper left at 45 degrees, past a tile one metre before the wall.
    GltfDocument model;
    add_part(model, "wall", quad({-3, -3}, {3, 3}), matt(white));
    add_part(model, "tile", quad({-1, 0}, {0, 1}, 1), matt(red));
    const Options options =
        front_view + Options{"style=toon", "style.light=-1,1,1", "style.outline=none"};
    const Image plain = bake_model(model, options).first_frame();
    const Image shaded =
        bake_model(model, options + Options{"style.light.cast_shadows=on"}).first_frame();
    CHECK(shaded.at(5, 5).r < plain.at(5, 5).r);
    for (const glm::ivec2 lit : {glm::ivec2(-5, -5), {15, 5}, {5, -5}, {-5, 5}, {5, 15}})
        CHECK(shaded.at(lit.x, lit.y) == plain.at(lit.x, lit.y));
}

}  // namespace dotbake::test
