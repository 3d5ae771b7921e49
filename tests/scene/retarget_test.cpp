#include "scene/retarget.h"

#include <cmath>

#include "scene/hierarchy.h"
#include "support/folders.h"
#include "support/reading.h"

namespace dotbake::test {
namespace {

constexpr int hips = 1;
constexpr int spine = 2;
constexpr int head = 3;
const Names plain{"Hips", "Spine", "Head"};
const glm::vec4 quarter_turn(0, 0, std::sqrt(0.5F), std::sqrt(0.5F));  // About z: y goes to -x.

// A holder, and above it a column of joints, each `bone` above the last.
GltfDocument rig(const Names& joints, float bone = 1) {
    GltfDocument document;
    put(document, "/nodes", R"([{"name": "Armature"}])");
    for (const std::string& name : joints) {
        const int node = document.add("nodes", {{"name", name}, {"translation", {0, bone, 0}}});
        document.json["nodes"][node - 1]["children"].push_back(node);
        document.json["skins"][0]["joints"].push_back(node);
    }
    return document;
}

GltfDocument bowing(const Names& joints, const std::string& clip = "Bow") {
    GltfDocument document = rig(joints);
    document.animate<glm::vec4>(clip, spine, "rotation", {0}, {quarter_turn});
    return document;
}

Model with_clips(const GltfDocument& target, const GltfDocument& source) {
    Model model = model_of(target, "hero.glb");
    add_clips(model_of(source, "moves.glb"), "--animations", model);
    return model;
}

// Where a node is at the first key of the last clip.
glm::vec3 posed(const Model& model, int node) {
    std::vector<Transform> locals = rest_transforms(model);
    for (const Channel& channel : model.clips.back().channels) {
        const std::vector<float>& v = channel.values;
        Transform& local = locals[channel.node];
        if (channel.property == Property::rotation) local.rotation = {v[3], v[0], v[1], v[2]};
        if (channel.property == Property::translation) local.translation = {v[0], v[1], v[2]};
    }
    return world_matrices(model, locals)[node][3];
}

}  // namespace

TEST_CASE("clips from another file find their joints whatever the prefix") {
    const auto prefixed = [](const std::string& prefix) {
        return Names{prefix + "Hips", prefix + "spine", prefix + "Head"};
    };
    const std::string prefix =
        GENERATE("", "mixamorig:", "mixamorig1_", "mixamorig", "Rig|", "DEF-", "Bip01 ");
    CAPTURE(prefix);
    CHECK(close_to(posed(with_clips(rig(plain), bowing(prefixed(prefix))), head), {-1, 2, 0}));
    CHECK(close_to(posed(with_clips(rig(prefixed(prefix)), bowing(plain)), head), {-1, 2, 0}));
}

TEST_CASE("a model keeps its own proportions, and strides in step with its size") {
    GltfDocument source = bowing(plain);
    source.animate<glm::vec3>("Bow", hips, "translation", {0}, {{0.5F, 1, 0}});
    source.animate<glm::vec3>("Bow", head, "translation", {0}, {{0, 1, 0}});
    const Model giant = with_clips(rig(plain, 3), source);
    CHECK(close_to(posed(giant, hips), {1.5F, 3, 0}));
    CHECK(close_to(posed(giant, head), {-1.5F, 6, 0}));
}

TEST_CASE("clips made in centimetres with z up move a model made in metres with y up") {
    GltfDocument source = rig(plain, 100);
    put(source, "/nodes/0/scale", "[0.01, 0.01, 0.01]");
    put(source, "/nodes/0/rotation", "[-1, 0, 0, 1]");
    put(source, "/nodes/1/rotation", "[1, 0, 0, 1]");
    put(source, "/nodes/1/translation", "[0, 0, 100]");
    source.animate<glm::vec3>("Jump", hips, "translation", {0}, {{0, 0, 150}});
    CHECK(close_to(posed(with_clips(rig(plain), source), head), {0, 3.5F, 0}));
}

TEST_CASE("holders of one name may stand differently in the two files") {
    GltfDocument source = bowing(plain);
    // The source's holder lies on its back, and its hips make up for it.
    put(source, "/nodes/0/rotation", "[-1, 0, 0, 1]");
    put(source, "/nodes/1/rotation", "[1, 0, 0, 1]");
    CHECK(close_to(posed(with_clips(rig(plain), source), head), {-1, 2, 0}));
    source.animate<glm::vec4>("Bow", 0, "rotation", {0, 1}, {2, {-0.70711F, 0, 0, 0.70711F}});
    CHECK(close_to(posed(with_clips(rig(plain), source), head), {-1, 2, 0}));
}

TEST_CASE("a holder that a borrowed clip moves carries the model along") {
    GltfDocument source = bowing(plain);
    source.animate<glm::vec3>("Bow", 0, "translation", {0, 1}, {{0, 0, 5}, {0, 0, 0}});
    CHECK(close_to(posed(with_clips(rig(plain), source), head), {-1, 2, 5}));
}

TEST_CASE("a joint that a clip leaves alone takes its pose from the clip's file") {
    GltfDocument source = rig(plain);
    put(source, "/nodes/2/rotation", "[0, 0, 1, 1]");
    source.animate<glm::vec3>("Stand", hips, "translation", {0}, {{0, 1, 0}});
    CHECK(close_to(posed(with_clips(rig(plain), source), head), {-1, 2, 0}));
}

TEST_CASE("equal clip names do not collide, and a nameless clip is called after its file") {
    Model model = with_clips(bowing(plain), bowing(plain));
    add_clips(model_of(bowing(plain), "other/moves.glb"), "", model);
    add_clips(model_of(bowing(plain, "mixamo.com"), "Wave.glb"), "", model);
    CHECK(names_of(model.clips) == Names{"Bow", "Bow_moves", "Bow_moves_2", "Wave"});
}

TEST_CASE("clips for another skeleton are refused, with the joints that are lacking") {
    GltfDocument source = bowing({"Hips", "Tail", "Fin"});
    for (const int joint : {hips, head})
        source.animate<glm::vec4>("Bow", joint, "rotation", {0}, {quarter_turn});
    CHECK_REFUSED(
        with_clips(rig(plain), source),
        "only 1 of the 3 joints that moves.glb animates are in hero.glb. It lacks: Tail, Fin");
    CHECK_REFUSED(with_clips(rig(plain), rig(plain)), "moves.glb has no clips");
}

TEST_CASE("a borrowed clip bakes as the model's own would, and can be renamed") {
    GltfDocument hero = rig(plain);
    const int face = add_part(hero, "face", quad({0, 0}, {1, 2}), matt(red));
    hero.json["nodes"][head]["children"].push_back(face);
    ScratchFolder folder;
    const std::string moves = to_utf8(folder.write("moves.glb", bowing(plain).glb()));
    const BakedSheet sheet = bake_model(
        hero,
        front_view + bare +
            Options{"camera.pivot=0,0,0", "animations=" + moves, "clip.Bow.name=Nod", "clips=Nod"});
    CHECK(opaque_bounds(sheet.strip("Nod_s").frames.at(0)) == Rect{-30, -30, -10, -20});
    CHECK_REFUSED(bake_file(moves), "bake a model with --animations and this file");
}

TEST_CASE("the KayKit mannequin and the Knight both play the mannequin's clips") {
    const auto corpus = corpus_or_skip();
    if (!corpus) return;
    const std::string moves =
        to_utf8(*corpus / "characters/kaykit_mannequin/Med_MovementBasic.glb");
    for (const char* file : {"kaykit_mannequin/manny_med_mod.gltf", "Knight.glb"}) {
        CAPTURE(file);
        const BakedSheet sheet =
            bake_file(*corpus / "characters" / file,
                      bare + Options{"animations=" + moves, "clips=*|Walking_A",
                                     "camera.directions=e", "camera.pitch=0",
                                     "hide=" + std::string(file[0] == 'K' ? "handslot.?" : "")});
        const std::vector<Image>& frames = sheet.strips.at(0).frames;
        CHECK(frames[0] != frames[frames.size() / 4]);
        // A walker's lowest point stays on the ground.
        for (const Image& frame : frames) CHECK(std::abs(opaque_bounds(frame).bottom) <= 2);
    }
}

}  // namespace dotbake::test
