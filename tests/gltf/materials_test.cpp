#include "image/png.h"
#include "support/reading.h"

namespace dotbake::test {
namespace {

using Colors = std::vector<Rgba>;

const std::string texture_use = "/materials/0/pbrMetallicRoughness/baseColorTexture";

// The square with a texture of two by two texels: red and green above blue and white.
GltfDocument textured_square() {
    Image image({0, 0, 2, 2});
    image.cells = {red, green, blue, white};
    GltfDocument document = square_document();
    document.add_texture(encode_png(image, {}), {{"magFilter", 9728}});
    put(document, "/materials/0", "{}");
    put(document, texture_use, R"({"index": 0})");
    return document;
}

// The middle of each quarter of the square, in reading order.
Colors quarters_of(const GltfDocument& document, const Options& options = {}) {
    const Image frame = front_of(document, options);
    return {frame.at(2, -8), frame.at(7, -8), frame.at(2, -3), frame.at(7, -3)};
}

}  // namespace

TEST_CASE("a texture stands upright, and with nearest sampling stays crisp") {
    CHECK(quarters_of(textured_square()) == Colors{red, green, blue, white});
    CHECK(colors_of(front_of(textured_square())).size() == 4);
}

TEST_CASE("a texture is laid out by the set of coordinates that it names") {
    GltfDocument document = textured_square();
    const int all_green = document.add_accessor(std::vector(4, glm::vec2(0.75F, 0.25F)));
    primitive_of(document, 0)["attributes"]["TEXCOORD_1"] = all_green;
    put(document, texture_use + "/texCoord", "1.0");
    CHECK(quarters_of(document) == Colors(4, green));
    put(document, texture_use + "/texCoord", "-1");
    CHECK(quarters_of(document) == Colors{red, green, blue, white});
    put(document, texture_use + "/extensions/KHR_texture_transform/texCoord", "1");
    CHECK(quarters_of(document) == Colors(4, green));
}

TEST_CASE("a texture transform scales, then rotates, then moves") {
    GltfDocument document = textured_square();
    const std::string transform = texture_use + "/extensions/KHR_texture_transform";
    put(document, transform, R"({"offset": [0.5, 0]})");
    CHECK(quarters_of(document) == Colors{green, red, white, blue});
    // A quarter turn takes (u, v) to (v, -u), so this gives (v, 1 - u / 2).
    put(document, transform, R"({"scale": [0.5, 1], "rotation": 1.5707963, "offset": [0, 1]})");
    CHECK(quarters_of(document) == Colors{blue, blue, white, white});
}

TEST_CASE("past its edge a texture repeats, clamps or mirrors, on each axis by itself") {
    GltfDocument document = textured_square();
    put(document, texture_use + "/extensions/KHR_texture_transform/offset", "[1, 1]");
    CHECK(quarters_of(document) == Colors{red, green, blue, white});
    put(document, "/samplers/0/wrapS", "33071");
    CHECK(quarters_of(document) == Colors{green, green, white, white});
    put(document, "/samplers/0/wrapT", "33648");
    CHECK(quarters_of(document) == Colors{white, white, green, green});
}

TEST_CASE("a sampler says whether its texture has smaller levels") {
    GltfDocument document = textured_square();
    CHECK(model_of(document).materials[0].maps[color_map].sampler.mipmapped);
    put(document, "/samplers/0/minFilter", "9729");
    CHECK(!model_of(document).materials[0].maps[color_map].sampler.mipmapped);
}

TEST_CASE("vertex colours, the factor and the texture multiply") {
    GltfDocument document = textured_square();
    const int no_red = document.add_accessor(std::vector(4, glm::vec3(0, 1, 1)));
    primitive_of(document, 0)["attributes"]["COLOR_0"] = no_red;
    put(document, "/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 0, 1, 1]");
    CHECK(quarters_of(document)[2] == Rgba{0, 0, blue.b, 255});
}

TEST_CASE("a specular-glossiness material shows its diffuse colour") {
    GltfDocument document = textured_square();
    const std::string glossy = "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness";
    put(document, glossy, R"({"diffuseFactor": [0, 1, 0, 1]})");
    CHECK(quarters_of(document) == Colors(4, {0, 255, 0, 255}));
    put(document, glossy, R"({"diffuseTexture": {"index": 0}})");
    CHECK(quarters_of(document) == Colors{red, green, blue, white});
}

TEST_CASE("unlit, emissive strength and transmission reach the material") {
    GltfDocument document = square_document();
    put(document, "/materials/0", R"({"emissiveFactor": [1, 0.5, 0], "extensions": {
        "KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4},
        "KHR_materials_transmission": {"transmissionFactor": 0.75}}})");
    const Material material = model_of(document).materials[0];
    CHECK(material.unlit);
    CHECK(material.emission == glm::vec3(4, 2, 0));
    CHECK(material.transmission == 0.75F);
}

TEST_CASE("a material variant is chosen by name") {
    GltfDocument document = square_document();
    document.add("materials", matt(blue));
    put(document, "/extensions/KHR_materials_variants/variants",
        R"([{"name": "Day"}, {"name": "Night"}])");
    put(document, "/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings",
        R"([{"material": 1, "variants": [1]}])");
    CHECK(quarters_of(document)[0] == red);
    CHECK(quarters_of(document, {"material_variant=Day"})[0] == red);
    CHECK(quarters_of(document, {"material_variant=Night"})[0] == blue);
}

TEST_CASE("a malformed setting of a material is refused, not taken for its default") {
    const auto [pointer, value, message] = GENERATE(table<const char*, const char*, const char*>(
        {{"/materials/0/alphaMode", R"("mask")", "must be OPAQUE, MASK or BLEND"},
         {"/materials/0/alphaCutoff", R"("0.3")", "materials[0].alphaCutoff is \"0.3\""},
         {"/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 0, 0]", "a list of 4 numbers"},
         {"/samplers/0/wrapS", "7", "samplers[0].wrapS is 7"},
         {"/textures/0/source", "1", "textures[0].source refers to item 1 of a list of 1"}}));
    GltfDocument document = textured_square();
    put(document, pointer, value);
    const std::string error = error_of([&] { model_of(document); });
    CHECK_THAT(error, holds(message));
}

TEST_CASE("a texture that cannot be had is an error only where it would be drawn") {
    GltfDocument document = textured_square();
    put(document, "/images/-", R"({"uri": "absent.png"})");
    std::string message;
    SECTION("its file is missing") {
        put(document, "/textures/-", R"({"source": 1})");
        message = "absent.png does not exist";
    }
    SECTION("it names no image") {
        put(document, "/textures/-", "{}");
        message = "a texture that has no image";
    }
    put(document, "/materials/0/normalTexture/index", "1");
    CHECK(quarters_of(document)[0] == red);
    put(document, texture_use + "/index", "1");
    CHECK_REFUSED(front_of(document), message);
}

TEST_CASE("KTX2 gives way to its fallback, and without one is refused with a way to convert it") {
    GltfDocument document = textured_square();
    document.add_texture("\xABKTX 20\xBB\r\n\x1A\n");
    put(document, "/textures/0/extensions/KHR_texture_basisu/source", "1");
    CHECK(quarters_of(document)[0] == red);
    document.json["textures"][0].erase("source");
    CHECK_REFUSED(front_of(document), "is KTX2");
    CHECK_REFUSED(front_of(document), "ktxdecompress");
}

}  // namespace dotbake::test
