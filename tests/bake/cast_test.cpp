#include "support/folders.h"
#include "support/reading.h"

namespace dotbake::test {
namespace {

// The red square, a hand at its bottom right corner, and clips that hold the hand low and high.
GltfDocument hero() {
    GltfDocument document = square_document();
    put(document, "/nodes/-", R"({"name": "hand.r", "translation": [1, 0, 0]})");
    document.animate<glm::vec3>("Low", 1, "translation", {0}, {{1, 0, 0}});
    document.animate<glm::vec3>("High", 1, "translation", {0}, {{1, 2, 0}});
    return document;
}

void put_in_hand(GltfDocument& document, const std::string& name, Rgba color) {
    const int item = add_part(document, name, quad({0, 0}, {1, 0.2F}), matt(color));
    document.json["nodes"][1]["children"].push_back(item);
}

// Bakes a recipe for the document, beside a blue sword that is a metre long and 0.2 wide.
BakedSheet bake_recipe(const GltfDocument& document, const std::string& text,
                       const Options& options = front_view + bare) {
    ScratchFolder folder;
    GltfDocument sword;
    add_part(sword, "blade", quad({0, 0}, {1, 0.2F}), matt(blue));
    folder.write("sword.glb", sword.glb());
    folder.write("hero.glb", document.glb());
    return bake_file(folder.write("hero.toml", "model = 'hero.glb'\n" + text), options);
}

Rect area_of(Rgba color, const BakedSheet& sheet, const std::string& clip = "Low") {
    Image frame = sheet.strip(clip + "_s").frames.at(0);
    for (Rgba& pixel : frame.cells) pixel = pixel == color ? color : Rgba{};
    return count_opaque(frame) == 0 ? Rect{} : opaque_bounds(frame);
}

const std::string sword_in_hand = "[[attach]]\nmodel = 'sword.glb'\njoint = 'hand.r'\n";

}  // namespace

TEST_CASE("an attachment keeps its own colours, and follows its joint") {
    const BakedSheet sheet = bake_recipe(hero(), sword_in_hand);
    CHECK(area_of(red, sheet) == Rect{0, -10, 10, 0});
    CHECK(area_of(blue, sheet) == Rect{10, -2, 20, 0});
    CHECK(area_of(blue, sheet, "High") == Rect{10, -22, 20, -20});
}

TEST_CASE("an attachment is scaled, turned and then offset, whatever the units of the rig") {
    GltfDocument document = hero();
    put(document, "/nodes/1/scale", GENERATE("[1, 1, 1]", "[0.01, 0.01, 0.01]"));
    const BakedSheet sheet =
        bake_recipe(document, sword_in_hand + "scale = 2\nrotate = [0, 0, 90]\noffset = [1, 0, 0]");
    CHECK(area_of(blue, sheet) == Rect{16, -20, 20, 0});
}

TEST_CASE("an attachment that cannot be placed says why") {
    CHECK_REFUSED(bake_recipe(hero(), "[[attach]]\nmodel = 'sword.glb'"),
                  "both a model and a joint");
    CHECK_REFUSED(bake_recipe(hero(), "[[attach]]\nmodel = 'sword.glb'\njoint = 'hand_r'"),
                  "Did you mean \"hand.r\"?");
    CHECK_REFUSED(bake_recipe(hero(), "[[attach]]\nmodel = 'sword.glb'\njoint = '*'"),
                  "matches 2 joints");
    CHECK_REFUSED(bake_recipe(hero(), "[[attach]]\nmodel = 'swrod.glb'\njoint = 'hand.r'"),
                  "Did you mean \"sword.glb\"?");
}

TEST_CASE("hiding a node hides its children, and a clip can hide or show more") {
    CHECK(area_of(blue, bake_recipe(hero(), "hide = ['hand.*']\n" + sword_in_hand)).empty());
    for (const std::string text :
         {"clip.Low.hide = ['sword']\n", "hide = ['sword']\nclip.High.show = ['sword']\n"}) {
        const BakedSheet sheet = bake_recipe(hero(), text + sword_in_hand);
        CHECK(area_of(blue, sheet, "Low").empty());
        CHECK(area_of(blue, sheet, "High") == Rect{10, -22, 20, -20});
    }
    CHECK_REFUSED(bake_recipe(hero(), "hide = ['sqare']"), "hero.toml:2:9: error: ");
    CHECK_REFUSED(bake_recipe(hero(), "clip.Low.show = ['sqare']"), "Did you mean \"square\"?");
}

TEST_CASE("clips are baked in the order asked for, each once") {
    const BakedSheet sheet = bake_recipe(hero(), "clips = ['High', '*']");
    REQUIRE(sheet.strips.size() == 2);
    CHECK(sheet.strips[0].tag["clip"] == "High");
    CHECK_REFUSED(bake_recipe(hero(), "clips = ['Hihg']"), "Did you mean \"High\"?");
    CHECK_REFUSED(bake_recipe(hero(), "clip.Low.name = 'High'"), "two clips would be called");
}

TEST_CASE("a fixed morph weight holds against the clip's own") {
    GltfDocument document = hero();
    const int wider =
        document.add_accessor(std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {0, 0, 0}});
    primitive_of(document, 0)["targets"][0]["POSITION"] = wider;
    put(document, "/meshes/0/extras/targetNames", R"(["Wide"])");
    document.animate<float>("Low", 0, "weights", {0}, {1});
    const BakedSheet sheet = bake_recipe(document, "morph.Wide = 0.5");
    CHECK(area_of(red, sheet, "Low").right == 15);
    CHECK(area_of(red, sheet, "High").right == 15);
    CHECK_REFUSED(bake_recipe(document, "morph.Wid = 1"), "Did you mean \"Wide\"?");
}

TEST_CASE("rotate stands a model up, with what it holds") {
    const BakedSheet sheet = bake_recipe(hero(), "rotate = [0, 0, 90]\n" + sword_in_hand);
    CHECK(area_of(red, sheet) == Rect{-10, -10, 0, 0});
    CHECK(area_of(blue, sheet) == Rect{-2, -20, 0, -10});
}

TEST_CASE("variants are separate sheets with one scale, pivot and cell") {
    const BakedSheet sheet =
        bake_recipe(hero(),
                    "[variant.plain]\npart.square.color = '#28aa3c'\n[[variant.armed.attach]]\n"
                    "model = 'sword.glb'\njoint = 'hand.r'\nscale = 3",
                    bare + Options{"camera.view=front"});
    const Json plain = Json::parse(sheet.baked.files.at("hero_plain.json"));
    const Json armed = Json::parse(sheet.baked.files.at("hero_armed.json"));
    CHECK(plain["meta"]["pixelsPerMeter"] == armed["meta"]["pixelsPerMeter"]);
    CHECK(plain["meta"]["pivot"] == armed["meta"]["pivot"]);
    CHECK(plain["frames"] == armed["frames"]);
    CHECK(colors_of(sheet.strips.front().frames[0]) == std::set{red.word(), blue.word()});
    CHECK(colors_of(sheet.strips.back().frames[0]) == std::set{green.word()});
}

TEST_CASE("a crowded hand is warned of, with a --hide that leaves one thing in it") {
    GltfDocument document = hero();
    put_in_hand(document, "Sword", blue);
    CHECK(bake_model(document).baked.reports[0].warnings.empty());
    put_in_hand(document, "Axe, big", green);
    const Message warning = bake_model(document).baked.reports[0].warnings.at(0);
    CHECK_THAT(warning.cause, holds("hand.r holds Sword, Axe, big"));
    CHECK_THAT(warning.remedy, holds("--hide 'Axe\\, big'"));
    const BakedSheet sheet = bake_model(document, front_view + bare + Options{"hide=Axe\\, big"});
    CHECK(sheet.baked.reports[0].warnings.empty());
    CHECK(area_of(blue, sheet) == Rect{10, -2, 20, 0});
}

TEST_CASE("a starter recipe lists what a crowded hand holds, and shows one of them") {
    GltfDocument document = hero();
    put_in_hand(document, "Sword", blue);
    put_in_hand(document, "Axe", green);
    ScratchFolder folder;
    write_starter_recipe(folder.write("hero.glb", document.glb()), folder / "hero.toml");
    CHECK_THAT(contents_of(folder / "hero.toml"), holds("  # \"Sword\",") && holds("\n  \"Axe\","));
    CHECK(bake_file(folder / "hero.toml").baked.reports[0].warnings.empty());
}

}  // namespace dotbake::test
