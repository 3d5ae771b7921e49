#include "base/text.h"
#include "recipe/table.h"
#include "support/folders.h"
#include "support/reading.h"
#include "support/run_program.h"

namespace dotbake::test {
namespace {

namespace fs = std::filesystem;

const fs::path cases = source_path("tests/cases");

Names cases_named(const std::string& glob) {
    Names names;
    for (const auto& [name, contents] : snapshot_of(cases)) {
        if (glob_matches(glob, name)) names.push_back(name);
    }
    REQUIRE(!names.empty());
    return names;
}

// A folder that holds hero.glb: the square, two metres wide, with the clips Walk and Attack.
struct Workplace {
    ScratchFolder folder;

    Workplace() {
        GltfDocument document = square_document();
        put(document, "/nodes/0/scale", "[2, 1, 1]");
        put(document, "/nodes/-", R"({"name": "hip", "children": [0]})");
        put(document, "/skins", R"([{"joints": [1]}])");
        put(document, "/materials/0/name", R"("Cloth")");
        document.animate<glm::vec3>("Walk", 1, "translation", {0, 1}, {{0, 0, 0}, {0, 0, 0}});
        document.animate<glm::vec3>("Attack", 1, "translation", {0, 0.5F}, {{0, 0, 0}, {0, 1, 0}});
        folder.write("hero.glb", document.glb());
    }

    [[nodiscard]] Outcome run(const Names& arguments) const {
        return run_program(folder.path(), arguments);
    }

    [[nodiscard]] Outcome bake_case(const std::string& name) const {
        return run_program(cases, {"bake", name, "-o", to_utf8(folder / "out")});
    }
};

}  // namespace

TEST_CASE_METHOD(Workplace, "every ok_ case bakes", "[program]") {
    for (const std::string& name : cases_named("ok_*.gl*")) {
        const Outcome outcome = bake_case(name);
        CAPTURE(name, outcome.err);
        CHECK(outcome.status == 0);
        CHECK(fs::exists(folder / "out" / fs::path(name).replace_extension(".png")));
    }
}

TEST_CASE_METHOD(Workplace, "every bad_ case exits 2 with one cause and one remedy", "[program]") {
    for (const std::string& name : cases_named("bad_*")) {
        folder.write("out/" + to_utf8(fs::path(name).replace_extension(".png")), "earlier");
        const auto before = snapshot_of(folder / "out");
        const Outcome outcome = bake_case(name);
        CAPTURE(name, outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK(glob_matches(name + ": error: ?*\n  ?*\n", outcome.err));
        CHECK(split(outcome.err, "\n").size() == 2);
        CHECK(snapshot_of(folder / "out") == before);
    }
}

TEST_CASE_METHOD(Workplace, "every odd_ case follows the rules for input", "[program]") {
    const std::map<std::string, std::string> refusals{
        {"odd_bom.gltf", ""},
        {"odd_ktx2_stub_with_png_fallback.gltf", ""},
        {"odd_texture_missing.gltf", "absent.png does not exist"},
        {"odd_unknown_required_extension.gltf", "VENDOR_unknown"},
        {"odd_uri_directory.gltf", "sub is a folder"},
        {"sub/odd_uri_only_in_cwd.gltf", "sub/tex a.png does not exist"},
        {"sub/odd_uri_parent.gltf", ""}};
    for (const std::string& name : cases_named("*odd_*")) {
        CAPTURE(name);
        const Outcome outcome = bake_case(name);
        CHECK(outcome.status == (refusals.at(name).empty() ? 0 : 2));
        CHECK_THAT(outcome.err, holds(refusals.at(name)));
    }
}

TEST_CASE_METHOD(Workplace, "a model by itself bakes into out, with one line of summary",
                 "[program]") {
    const Outcome outcome = run({"hero.glb"});
    CHECK(outcome.status == 0);
    CHECK(glob_matches("hero: 2 clips x 8 directions, * at 24 px/m, * in out\n", outcome.out));
    CHECK(outcome.err.empty());
    CHECK(fs::exists(folder / "out/hero.png"));
}

TEST_CASE_METHOD(Workplace, "flags stand anywhere, override the recipe, and add up if they list",
                 "[program]") {
    folder.write("hero.toml", "model = 'hero.glb'\nclips = ['Walk']\ncamera.pitch = 10");
    const Outcome outcome =
        run({"--crop", "--pitch", "5", "--pitch", "-20", "--clips", "Attack", "hero.toml",
             "--clips=Walk", "--set", "camera.directions=1", "-o", "sheets"});
    REQUIRE(outcome.status == 0);
    const Json meta = Json::parse(contents_of(folder / "sheets/hero.json"))["meta"];
    CHECK(meta["pitch"] == -20);
    REQUIRE(meta["frameTags"].size() == 2);
    CHECK(meta["frameTags"][0]["clip"] == "Attack");
}

TEST_CASE_METHOD(Workplace, "a slip on the command line exits 2, and says what was meant",
                 "[program]") {
    const auto check = [&](const std::string& line, const std::string& message) {
        const Outcome outcome = run(split(line, " "));
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.err, holds(message));
    };
    check("", "dotbake --help");
    check("bkae hero.glb", "Did you mean \"bake\"?");
    check("hreo.glb", "Did you mean \"hero.glb\"?");
    check("hero.glb --fsp 8", "Did you mean \"--fps\"?");
    check("hero.glb --fps", "--fps: error: the flag needs a value");
    check("hero.glb --fps fast", "--fps: error: animation.fps cannot be \"fast\"");
    check("hero.glb --clips Wlak", "Did you mean \"Walk\"?");
    check("hero.glb --set camera.pitch", "--set KEY=VALUE");
    check("hero.glb -o hero.glb", "Not a directory");
    check("palette hero.glb -o colors.jpg", ".hex, .gpl");
    CHECK(snapshot_of(folder.path()).size() == 1);
}

TEST_CASE_METHOD(Workplace, "--help lists every command and flag", "[program]") {
    const Outcome outcome = run({GENERATE("--help", "help")});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, holds("bake") && holds("inspect") && holds("init") && holds("--set"));
    for (const Setting& setting : setting_table())
        CHECK_THAT(outcome.out, holds(std::string(setting.flag)));
}

TEST_CASE_METHOD(Workplace, "inspect lists clips, parts, joints, materials and size", "[program]") {
    const Json facts = Json::parse(run({"inspect", "hero.glb", "--json"}).out);
    CHECK(facts["size"] == Json::parse("[2, 1, 0]"));
    CHECK(
        facts["clips"][0] ==
        Json::parse(R"({"name": "Walk", "seconds": 1, "frames": 12, "loop": true, "travel": 0})"));
    CHECK(facts["parts"][0]["triangles"] == 2);
    CHECK(facts["parts"][0]["parent"] == "hip");
    CHECK(facts["joints"][0]["name"] == "hip");
    CHECK(facts["materials"][0]["color"] == hex_color(red));
    CHECK_THAT(run({"inspect", "hero.glb"}).out,
               holds("2 x 1 x 0") && holds("Attack") && holds("square") && holds("Cloth"));
}

TEST_CASE_METHOD(Workplace, "init writes a recipe that bakes what the model does, once",
                 "[program]") {
    REQUIRE(run({"init", "hero.glb", "-o", "recipes/hero.toml"}).status == 0);
    CHECK_THAT(contents_of(folder / "recipes/hero.toml"),
               holds("\"../hero.glb\"") && holds("\"Walk\"") && holds("pixels_per_meter = 24\n"));
    CHECK((bake_file(folder / "recipes/hero.toml").baked.files ==
           bake_file(folder / "hero.glb").baked.files));
    folder.write("hero.toml", "mine");
    CHECK(run({"init", "hero.glb"}).status == 2);
    CHECK(contents_of(folder / "hero.toml") == "mine");
}

}  // namespace dotbake::test
