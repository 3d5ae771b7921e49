#include <gif_lib.h>

#include <algorithm>

#include "support/baking.h"
#include "support/catch.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

BakedSheet bake_hero(const Options& options) {
    return bake_file(source_path("examples/models/hero.glb"),
                     Options{"clips=walk,attack", "camera.directions=s,e"} + options);
}

// A transparent pixel of a PNG may carry its neighbour's colour.
std::vector<Rgba> visible(const Image& image) {
    std::vector<Rgba> pixels = image.cells;
    std::ranges::replace_if(
        pixels, [](Rgba pixel) { return pixel.a == 0; }, Rgba{});
    return pixels;
}

struct GifFrame {
    std::vector<Rgba> pixels;
    int hundredths = 0;
};

std::vector<GifFrame> read_gif(const std::string& bytes) {
    ScratchFolder folder;
    GifFileType* gif = DGifOpenFileName(folder.write("a.gif", bytes).string().c_str(), nullptr);
    REQUIRE(DGifSlurp(gif) == GIF_OK);
    std::vector<GifFrame> frames(gif->ImageCount);
    for (int i = 0; i < gif->ImageCount; ++i) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif, i, &control);
        frames[i].hundredths = control.DelayTime;
        for (int at = 0; at < gif->SWidth * gif->SHeight; ++at) {
            const int index = gif->SavedImages[i].RasterBits[at];
            const GifColorType color = gif->SColorMap->Colors[index];
            frames[i].pixels.push_back(index == control.TransparentColor
                                           ? Rgba{}
                                           : Rgba{color.Red, color.Green, color.Blue, 255});
        }
    }
    DGifCloseFile(gif, nullptr);
    return frames;
}

}  // namespace

TEST_CASE("the JSON has the shape that web engines load") {
    const Json sheet = Json::parse(bake_hero({}).baked.files.at("hero.json"));
    const Json& meta = sheet["meta"];
    CHECK(meta["formatVersion"] == 1);
    CHECK(meta["image"] == "hero.png");
    CHECK(meta["scale"] == "1");
    CHECK(meta["pitch"] == 30);
    CHECK(meta["pivot"] == Json{0, 0, 0});
    for (std::size_t i = 0; i < sheet["frames"].size(); ++i) {
        const Json& frame = sheet["frames"][i];
        CHECK(frame["filename"] == std::to_string(i));
        CHECK((frame["trimmed"] == false && frame["rotated"] == false));
        CHECK(frame["anchor"] == frame["pivot"]);
        CHECK(frame["sourceSize"]["w"] == frame["frame"]["w"]);
        CHECK(frame["duration"].is_number_integer());
    }
    REQUIRE(meta["frameTags"].size() == 4);
    for (std::size_t i = 0; i < 4; ++i) {
        const Json& tag = meta["frameTags"][i];
        const bool walks = i < 2;
        CHECK(tag["clip"] == (walks ? "walk" : "attack"));
        CHECK(tag["yaw"] == (i % 2 == 0 ? 0 : 90));
        CHECK(tag["loop"] == walks);
        CHECK(tag.contains("repeat") != walks);
        CHECK(sheet["anims"][i]["repeat"] == (walks ? -1 : 0));
        CHECK(sheet["anims"][i]["frames"][0]["key"] == "hero");
        CHECK(sheet["animations"][tag["name"].get<std::string>()].back() ==
              std::to_string(tag["to"].get<int>()));
    }
}

TEST_CASE("a PNG is indexed where its colours allow, and alpha is all or nothing") {
    CHECK(bake_hero({}).baked.files.at("hero.png")[25] == 3);
    const BakedSheet smooth = bake_hero({"style=matcap"});
    CHECK(smooth.baked.files.at("hero.png")[25] == 6);
    CHECK(std::ranges::all_of(smooth.first_frame().cells,
                              [](Rgba pixel) { return pixel.a == 255 || pixel.a == 0; }));
}

TEST_CASE("loose frames, GIF and APNG show what the sheet shows") {
    const BakedSheet sheet = bake_hero({"output.formats=sheet,frames,gif,apng"});
    const auto& files = sheet.baked.files;
    const BakedStrip& strip = sheet.strip("attack_e");
    const std::vector<GifFrame> gif = read_gif(files.at("hero/attack/e.gif"));
    REQUIRE(gif.size() == strip.frames.size());
    int total_ms = 0;
    for (std::size_t i = 0; i < gif.size(); ++i) {
        CHECK(visible(decode_image(files.at("hero/attack/e/00" + std::to_string(i) + ".png"), "",
                                   "")) == visible(strip.frames[i]));
        CHECK(gif[i].pixels == visible(strip.frames[i]));
        total_ms += strip.entries[i]["duration"].get<int>() - 10 * gif[i].hundredths;
    }
    CHECK(std::abs(total_ms) <= 5);
    CHECK(contains(files.at("hero/walk/e.gif"), "NETSCAPE2.0"));
    CHECK_FALSE(contains(files.at("hero/attack/e.gif"), "NETSCAPE2.0"));

    // A plain PNG reader sees the first frame. acTL holds the frames, then the plays.
    const std::string& apng = files.at("hero/attack/e.apng");
    CHECK(visible(decode_image(apng, "", "")) == visible(strip.frames[0]));
    CHECK(apng.substr(apng.find("acTL") + 4, 8) ==
          std::string{0, 0, 0, static_cast<char>(gif.size()), 0, 0, 0, 1});
}

TEST_CASE(
    "a GIF of many colours and a high rate stays near the sheet, with no delay that browsers "
    "stretch") {
    const BakedSheet sheet = bake_hero({"output.formats=sheet,gif", "style=matcap",
                                        "animation.fps=100", "clips=walk", "camera.directions=1"});
    const std::vector<GifFrame> gif = read_gif(sheet.baked.files.at("hero/walk/s.gif"));
    CHECK(std::ranges::min(gif, {}, &GifFrame::hundredths).hundredths == 2);
    CHECK(std::ranges::equal(
        gif.back().pixels, visible(sheet.strips[0].frames.back()),
        [](Rgba a, Rgba b) { return a.a == b.a && channel_distance(a, b) < 32; }));
}

TEST_CASE("past 4096 pixels a sheet becomes pages, each whole in itself") {
    GltfDocument model;
    const int node = add_part(model, "cube", box({0, 0, 0}, {1, 1, 1}), matt(red));
    model.animate<glm::vec3>("rise", node, "translation", {0, 1}, {{0, 0, 0}, {0, 1, 0}});
    const Options options =
        front_view + bare + Options{"animation.frames=5", "camera.directions=2"};
    const BakedSheet small = bake_model(model, options);
    const BakedSheet paged =
        bake_model(model, options + Options{"camera.size=1400"});  // Four cells a page.
    CHECK(paged.baked.files.contains("model-0.png"));
    CHECK(paged.baked.files.contains("model-3.json"));
    REQUIRE(paged.strips.size() == 4);
    CHECK(paged.strips[1].tag["firstFrame"] == 4);
    CHECK(cropped(paged.strips[3].frames[0], small.first_frame().rect) ==
          small.strips[1].frames[4]);
}

TEST_CASE("with mirroring, five directions are baked and the JSON says which three to flip") {
    const BakedSheet sheet = bake_hero({"camera.directions=8", "camera.mirror=on", "clips=walk"});
    CHECK(sheet.strips.size() == 5);
    CHECK(
        sheet.meta["mirrored"] ==
        Json::parse(
            R"([{"facing": "nw", "yaw": 225, "source": "ne"}, {"facing": "w", "yaw": 270, "source": "e"},
                                                   {"facing": "sw", "yaw": 315, "source": "se"}])"));
}

}  // namespace dotbake::test
