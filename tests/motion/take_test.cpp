#include <cmath>

#include "base/exact_math.h"
#include "motion/looping.h"
#include "support/baking.h"
#include "support/catch.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

// A cube of one metre whose position is keyed 24 times a second.
template <typename Path>
GltfDocument cube_on(const std::string& clip, float start, float end, Path path) {
    GltfDocument model;
    const int node = add_part(model, "cube", box({-0.5F, 0, -0.5F}, {0.5F, 1, 0.5F}), matt(red));
    std::vector<float> times;
    std::vector<glm::vec3> places;
    for (int key = round_to_int(start * 24); key <= round_to_int(end * 24); ++key) {
        times.push_back(static_cast<float>(key) / 24);
        places.push_back(path(times.back()));
    }
    model.animate(clip, node, "translation", times, places);
    return model;
}

glm::vec3 bob(float t) {
    return {0, sin_degrees(360 * t), 0};
}
glm::vec3 rise(float t) {
    return {0, t, 0};
}

BakedStrip strip_of(const GltfDocument& model, const Options& options = {}) {
    return bake_model(model, front_view + bare + options).strips[0];
}

std::vector<float> sampled(const Channel& channel, double seconds) {
    std::vector<float> value(channel.width);
    sample_channel(channel, seconds, value.data());
    return value;
}

}  // namespace

TEST_CASE("channels are stepped, blended or splined as glTF says") {
    Channel channel{0, Property::weights, Interpolation::step, 1, {1, 3}, {10, 20}};
    CHECK(sampled(channel, 2.9)[0] == 10);
    CHECK(sampled(channel, 3)[0] == 20);
    channel.interpolation = Interpolation::linear;
    CHECK(sampled(channel, 0)[0] == 10);
    CHECK(sampled(channel, 1.5)[0] == 12.5);
    CHECK(sampled(channel, 9)[0] == 20);
    // Halfway, Hermite's curve is the mean plus span * (out-tangent - in-tangent) / 8.
    channel.interpolation = Interpolation::cubic;
    channel.values = {99, 10, 6, 2, 20, 99};
    CHECK(sampled(channel, 2)[0] == Approx(15 + 2 * (6 - 2) / 8.0));
}

TEST_CASE("rotations take the short way round, at an even pace") {
    // The second key is a turn of 120 degrees about y, written with the opposite sign.
    const Channel channel{0,
                          Property::rotation,
                          Interpolation::linear,
                          4,
                          {0, 1},
                          {0, 0, 0, 1, 0, -std::sqrt(0.75F), 0, -0.5F}};
    CHECK(sampled(channel, 0.25)[1] == Approx(std::sin(pi / 12)));
    CHECK(sampled(channel, 0.25)[3] == Approx(std::cos(pi / 12)));
}

TEST_CASE("telling names decide whether a clip loops") {
    for (const char* name : {"Idle", "walk", "Walking_A", "Armature|Run", "Jump_Idle",
                             "Attack_Loop", "2H_Melee_Idle", "runCycle"}) {
        CHECK(loops_by_name(name) == true);
    }
    for (const char* name :
         {"Attack", "3_attack", "Hit_A", "Death01", "RunAttack", "Idle_To_Walk", "Walker|Jump"})
        CHECK(loops_by_name(name) == false);
    for (const char* name : {"White", "Rune", "2_move", "animation_0", ""})
        CHECK_FALSE(loops_by_name(name).has_value());
    CHECK(strip_of(cube_on("attack", 0, 1, bob)).tag["loop"] == false);
    CHECK(strip_of(cube_on("idle", 0, 1, rise)).tag["loop"] == true);
    CHECK(strip_of(cube_on("attack", 0, 1, bob), {"clip.attack.name=fire_1"}).tag["loop"] == false);
}

TEST_CASE("otherwise a clip loops if its end is about a tenth of a second from its start") {
    CHECK(strip_of(cube_on("clip", 0, 1, bob)).tag["loop"] == true);
    CHECK(strip_of(cube_on("clip", 0, 23.F / 24, bob)).tag["loop"] == true);
    CHECK(strip_of(cube_on("clip", 0, 0.75F, bob)).tag["loop"] == false);
    CHECK(strip_of(cube_on("clip", 0, 1, rise)).tag["loop"] == false);
    CHECK(strip_of(cube_on("clip", 0, 2.F / 24, rise)).tag["loop"] == false);
}

TEST_CASE("the recipe overrules both") {
    CHECK(strip_of(cube_on("walk", 0, 1, bob), {"clip.walk.loop=false"}).tag["loop"] == false);
    CHECK(strip_of(cube_on("clip", 0, 1, rise), {"clip.clip.loop=true"}).tag["loop"] == true);
}

TEST_CASE("a clip whose first key is late starts there, and a range narrows it") {
    const GltfDocument model = cube_on("clip", 2, 3, rise);
    const BakedStrip whole = strip_of(model);
    CHECK(whole.entries.size() == 12);
    CHECK(whole.entries.front()["time"] == 2);
    CHECK(whole.frames[0] != whole.frames[1]);
    const BakedStrip part = strip_of(model, {"animation.range=2.25,2.75"});
    CHECK(part.entries.size() == 6);
    CHECK(part.entries.back()["time"] == 2.75);
    CHECK(contains(error_of([&] { strip_of(model, {"animation.range=5,6"}); }),
                   "runs from 2 to 3 seconds"));
}

TEST_CASE("a stepped clip baked at its own rate shows every key once") {
    GltfDocument model;
    const int node = add_part(model, "square", quad({0, 0}, {1, 1}), matt(red));
    std::vector<float> times;
    std::vector<glm::vec3> places;
    for (int key = 0; key <= 12; ++key) {
        times.push_back(static_cast<float>(key) / 12);
        places.emplace_back(0, key % 12, 0);
    }
    model.animate("idle", node, "translation", times, places, "STEP");
    const BakedStrip strip = strip_of(model);
    for (int i = 0; i < 12; ++i) CHECK(opaque_bounds(strip.frames.at(i)).bottom == -10 * i);
}

TEST_CASE("root motion is removed from a loop, and recorded") {
    const GltfDocument model =
        cube_on("clip", 0, 1, [](float t) { return bob(t) + glm::vec3(0.6F * t, 0, 0); });
    const BakedStrip strip = strip_of(model);
    CHECK(strip.tag["loop"] == true);
    CHECK(strip.tag["travelRemoved"] == true);
    CHECK(strip.tag["travel"][0].get<double>() == Approx(0.6));
    CHECK(strip.entries[6]["travel"]["x"].get<double>() == Approx(3));
    for (const Image& frame : strip.frames) CHECK(opaque_bounds(frame).left == -5);
    CHECK(opaque_bounds(strip.frames[3]).bottom == -10);  // The bob stays.
    CHECK(opaque_bounds(strip_of(model, {"animation.root_motion=keep"}).frames.back()).left == 1);
}

TEST_CASE("a one-shot keeps its travel unless it goes farther than the model is long") {
    const auto final_left = [](float meters, const Options& options) {
        const GltfDocument model =
            cube_on("attack", 0, 1, [&](float t) { return glm::vec3(meters * t * t, 0, 0); });
        return opaque_bounds(strip_of(model, options).frames.back()).left;
    };
    CHECK(final_left(0.8F, {}) == 3);
    CHECK(final_left(1.5F, {}) == -5);
    CHECK(final_left(0.8F, {"animation.root_motion=remove"}) == -5);
    CHECK(final_left(1.5F, {"animation.root_motion=keep"}) == 10);
}

TEST_CASE("real clips are told apart") {
    const auto corpus = corpus_or_skip();
    if (!corpus) return;
    const auto clips_of = [&](const char* file) {
        return Json::parse(inspect({.inputs = {*corpus / "characters" / file}}, true))["clips"];
    };
    CHECK(clips_of("CesiumMan.glb")[0]["loop"] == true);
    CHECK(clips_of("greenman/greenman.glb")[2]["name"] == "2_move");
    CHECK(clips_of("greenman/greenman.glb")[2]["loop"] == true);
    for (const Json& clip : clips_of("Knight.glb")) {
        if (contains(clip["name"], "Attack")) CHECK(clip["loop"] == false);
    }
}

}  // namespace dotbake::test
