#include "image/png.h"
#include "support/folders.h"
#include "support/reading.h"

namespace dotbake::test {

TEST_CASE("more than ten million triangles are refused before they are made") {
    GltfDocument document;
    add_part(document, "ball", ball({0, 0, 0}, 1, 100), matt(red));  // 10,000 triangles.
    document.add_accessor(std::vector(1001, glm::vec3(0)));
    put(document, "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "4");
    CHECK_REFUSED(bake_model(document), "10010000 triangles, past the limit of 10000000");
}

TEST_CASE("a small file cannot ask for a great deal of memory") {
    GltfDocument document = square_document();
    CHECK_REFUSED(parse_model(document.glb(), "a.glb", 30), "more than the limit of 30 numbers");
    put(document, "/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 30000001})");
    CHECK_REFUSED(model_of(document), "past the limit of 30000000");
    put(document, "/accessors/0", R"({"componentType": 5126, "type": "MAT4", "count": 30000000})");
    CHECK_REFUSED(model_of(document), "more than the limit of 400000000 numbers");
}

TEST_CASE("an image past 16384 pixels a side is refused from its header") {
    CHECK(decode_image(encode_png(Image({0, 0, 16384, 1}, red), {}), "", "").width() == 16384);
    std::string png = encode_png(Image({0, 0, 1, 1}, red), {});
    png[17] = png[21] = 1;
    CHECK_REFUSED(decode_image(png, "a.png", ""), "is 65537x65537, past the limit of 16384");
}

TEST_CASE("JSON may nest 64 levels deep, and brackets in names do not count") {
    GltfDocument document = square_document();
    document.json["nodes"][0]["name"] = "\"" + std::string(100, '[');
    put(document, "/extras", std::string(63, '[') + std::string(63, ']'));
    CHECK(model_of(document).nodes.size() == 1);
    put(document, "/extras", std::string(64, '[') + std::string(64, ']'));
    CHECK_REFUSED(model_of(document), "deeper than the limit of 64 levels");
}

TEST_CASE("a recipe that is too deep or too large is refused") {
    ScratchFolder folder;
    const auto with_levels = [&](int levels) {
        std::string key;
        for (int i = 0; i < levels; ++i) key += "'='.";
        return folder.write("a.toml", key + "a = 1");
    };
    CHECK_REFUSED(bake_file(with_levels(100)), "too many levels");
    CHECK_REFUSED(bake_file(with_levels(200'000)), "more than the limit of 10000 dots");
    CHECK_REFUSED(bake_file(with_levels(1 << 20)), "larger than the limit of 4 MiB");
}

TEST_CASE("a cell past 2048 pixels, or a bake past a million frames, is refused") {
    GltfDocument document = square_document();
    CHECK_REFUSED(bake_model(document, {"camera.size=2049"}), "from 1 to 2048");
    CHECK_REFUSED(front_of(document, {"camera.pixels_per_meter=2049"}), "2048");
    document.animate<glm::vec3>("Long", 0, "translation", {0, 1e30F}, {{0, 0, 0}, {1, 0, 0}});
    CHECK_REFUSED(bake_model(document), "limit");
    CHECK_REFUSED(bake_model(document, {"animation.range=0,1", "animation.frames=3000",
                                        "camera.directions=360"}),
                  "more than the limit of 1000000 frames");
}

TEST_CASE("a chain of nodes too long for any stack still loads") {
    GltfDocument document = square_document();
    for (int i = 0; i < 20'000; ++i) document.json["nodes"][i + 1]["children"].push_back(i);
    CHECK(front_of(document) == Image({0, -10, 10, 0}, red));
}

TEST_CASE("a bake with nothing in it is an error that names the likely cause") {
    GltfDocument document = square_document();
    CHECK_REFUSED(front_of(document, {"hide=*"}), "every mesh is hidden");
    CHECK_REFUSED(front_of(document, {"camera.directions=e"}), "edge-on");
    CHECK_REFUSED(front_of(document, {"camera.pixels_per_meter=0.01"}), "0.01 pixels long");
    put(document, "/materials/0/alphaMode", R"("MASK")");
    put(document, "/materials/0/alphaCutoff", "1.1");
    CHECK_REFUSED(front_of(document), "alpha cut-off");
    put(document, "/nodes/0/scale", "[0, 0, 0]");
    CHECK_REFUSED(front_of(document), "scale is zero");
    CHECK_REFUSED(bake_model(GltfDocument()), "no mesh to draw");
}

}  // namespace dotbake::test
