#include "support/baking.h"
#include "support/folders.h"
#include "support/targets.h"

namespace dotbake::test {
namespace {

void check_same_everywhere(const std::filesystem::path& input, const Options& options) {
    const auto files = [&](const char* threads) {
        return bake_in_memory(make_job(input, options + Options{threads})).files;
    };
    const auto expected = files("threads=1");
    // The bytes are compared apart from CHECK, which would print them.
    const bool same_on_many_threads = files("threads=8") == expected;
    CHECK(same_on_many_threads);
    for_each_simd_target([&] {
        const bool same_on_this_target = files("threads=2") == expected;
        CHECK(same_on_this_target);
    });
}

}  // namespace

TEST_CASE("output is the same on 1 and 8 threads and on every SIMD target") {
    const auto [model, options] = GENERATE(table<std::string, Options>({
        {"hero", {"clips=walk,attack"}},
        {"hero", {"clips=walk", "style=matcap", "camera.samples=1"}},
        {"hero", {"clips=walk", "style=toon", "camera.samples=2", "style.light.cast_shadows=on"}},
        {"hero", {"clips=walk", "animation.frames=2", "camera.figure=220"}},
        {"hero", {"clips=walk", "camera.perspective=100", "camera.distance=0.3"}},
        {"bush", {"style.normals=sphere"}},
        {"bush", {"camera.figure=300"}},
        {"grass", {}},
        {"glade", {"animation.frames=1", "part.scenery.pixelate=off", "output.scale=3"}},
    }));
    CAPTURE(model, options);
    check_same_everywhere(source_path("examples/models/" + model + ".glb"),
                          options + Options{"camera.directions=3"});
}

TEST_CASE("real models are the same on 1 and 8 threads and on every SIMD target") {
    const auto corpus = corpus_or_skip();
    if (!corpus) return;
    check_same_everywhere(*corpus / "characters/Knight.glb", {"clips=Idle,1H_Melee_Attack_Chop"});
    check_same_everywhere(*corpus / "characters/RobotExpressive.glb", {"clips=Walking"});
    check_same_everywhere(*corpus / "characters/CesiumMan.glb", {"camera.directions=3"});
    check_same_everywhere(*corpus / "props/GlassVaseFlowers.glb", {});
    check_same_everywhere(*corpus / "props/tree_low_poly/scene.gltf", {});
}

TEST_CASE("a clip's drawing does not depend on which other clips or directions are baked") {
    const auto hero = source_path("examples/models/hero.glb");
    const BakedStrip alone = bake_file(hero, {"clips=walk", "camera.directions=e,"}).strips[0];
    const BakedStrip among_others = bake_file(hero).strip("walk_e");
    for (std::size_t i = 0; i < alone.frames.size(); ++i)
        CHECK(cropped(alone.frames[i], among_others.frames[i].rect) == among_others.frames[i]);
}

}  // namespace dotbake::test
