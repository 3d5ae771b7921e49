// The formats whose engines no test runs. Each is read back by the rules that its engine documents.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "export/beats.h"
#include "support/baking.h"
#include "support/catch.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

// The hero's attack lasts 750 ms, here in six beats of 125.
Baked bake_attack(const Options& options) {
    const Options attack{"clips=attack", "camera.directions=e", "camera.figure=24",
                         "animation.frames=4", "animation.holds=1,3,1,1"};
    return bake_in_memory(make_job(source_path("examples/models/hero.glb"), attack + options));
}

Image picture(const Baked& baked, const std::string& file) {
    return decode_image(baked.files.at(file), file, "");
}

// Whether `region` of a page, laid on an empty cell at `corner`, looks like a loose frame.
bool shows_frame(const Baked& baked, const std::string& page, const Rect& region, glm::ivec2 corner,
                 int frame) {
    const Image loose = picture(baked, fmt::format("hero/attack/e/{:03}.png", frame));
    Image drawn = cropped(picture(baked, page), region);
    drawn.rect = {corner.x, corner.y, corner.x + region.width(), corner.y + region.height()};
    return std::ranges::equal(cropped(drawn, loose.rect).cells, loose.cells,
                              [](Rgba a, Rgba b) { return a == b || a.a + b.a == 0; });
}

// Every whole number between each `opening` and the end of its line.
std::vector<std::vector<int>> numbers_after(const std::string& text, const std::string& opening) {
    std::vector<std::vector<int>> lines;
    for (const std::string& line : split(text, "\n")) {
        if (!line.starts_with(opening)) continue;
        lines.emplace_back();
        for (const std::string& number : split(line.substr(opening.size()), ",)"))
            lines.back().push_back(std::stoi(number));
    }
    return lines;
}

Rect rect_of(const std::vector<int>& xywh) {
    return {xywh.at(0), xywh.at(1), xywh.at(0) + xywh.at(2), xywh.at(1) + xywh.at(3)};
}

Json pivot_key(const Baked& baked, const std::string& file) {
    return Json::parse(baked.files.at(file))["meta"]["slices"][0]["keys"][0];
}

Beats beats_of(const std::vector<int>& durations_ms) {
    Strip strip;
    for (const int duration_ms : durations_ms) strip.frames.push_back({0, duration_ms});
    return count_beats(strip);
}

}  // namespace

TEST_CASE("an engine with one rate gets the slowest that keeps the timing") {
    CHECK(beats_of({83, 84, 83}).of_frame == std::vector{1, 1, 1});
    CHECK(beats_of({83, 84, 83}).per_second == Approx(12));
    CHECK(beats_of({167, 250, 83}).of_frame == std::vector{2, 3, 1});
    CHECK(beats_of({200, 300}).of_frame == std::vector{2, 3});
    CHECK(beats_of({1, 1, 1}).total == 3);
}

TEST_CASE("Godot 4 gets trimmed regions, holds, a pivot and its normal map") {
    const Baked baked = bake_attack(
        {"output.formats=sheet,frames,godot", "output.layout=packed", "output.maps=normal"});
    const std::string& frames = baked.files.at("hero.tres");
    CHECK(frames.starts_with(R"([gd_resource type="SpriteFrames" format=3]

[ext_resource type="Texture2D" path="hero.png" id="page_0"]
[ext_resource type="Texture2D" path="hero_normal.png" id="normal_0"]

[sub_resource type="CanvasTexture" id="lit_0"]
diffuse_texture = ExtResource("page_0")
normal_texture = ExtResource("normal_0")

[sub_resource type="AtlasTexture" id="frame_0"]
atlas = SubResource("lit_0")
)"));
    CHECK(contains(frames, "{\n\"duration\": 3.0,\n\"texture\": SubResource(\"frame_1\")\n}"));
    CHECK(frames.ends_with(
        "}],\n\"loop\": false,\n\"name\": &\"attack_e\",\n\"speed\": 8.0000\n}]\n"));

    const Json key = pivot_key(baked, "hero.json");
    const auto regions = numbers_after(frames, "region = Rect2(");
    const auto margins = numbers_after(frames, "margin = Rect2(");
    const auto textures = numbers_after(frames, R"("texture": SubResource("frame_)");
    REQUIRE(textures.size() == 4);
    for (int frame = 0; frame < 4; ++frame) {
        const int i = textures[frame][0];
        CHECK(shows_frame(baked, "hero.png", rect_of(regions.at(i)),
                          {margins.at(i)[0], margins[i][1]}, frame));
        CHECK(regions[i][2] + margins[i][2] == key["bounds"]["w"]);
        CHECK(regions[i][3] + margins[i][3] == key["bounds"]["h"]);
    }
    CHECK(baked.files.at("hero.tscn") == fmt::format(R"([gd_scene format=3]

[ext_resource type="SpriteFrames" path="hero.tres" id="frames"]

[node name="hero" type="AnimatedSprite2D"]
texture_filter = 1
sprite_frames = ExtResource("frames")
animation = &"attack_e"
centered = false
offset = Vector2({}, {})
)",
                                                     -key["pivot"]["x"].get<int>(),
                                                     -key["pivot"]["y"].get<int>()));
}

TEST_CASE("a libGDX atlas counts from the bottom, and carries a clip across pages") {
    const Baked baked = bake_attack(
        {"output.formats=sheet,frames,libgdx", "output.layout=packed", "output.page_size=40"});
    const Json key = pivot_key(baked, "hero-0.json");
    const int height = key["bounds"]["h"];
    const std::vector<int> origin{key["pivot"]["x"], height - key["pivot"]["y"].get<int>()};
    std::string atlas = baked.files.at("hero.atlas");
    CHECK(numbers_after(atlas, "index:") == std::vector<std::vector<int>>{{0}, {1}, {2}, {3}});
    CHECK(numbers_after(atlas, "duration:") ==
          std::vector<std::vector<int>>{{125}, {375}, {125}, {125}});
    CHECK(numbers_after(atlas, "origin:") == std::vector(4, origin));

    // A blank line ends a page.
    for (std::size_t at = 0; (at = atlas.find("\n\n")) != std::string::npos;) atlas[at + 1] = '|';
    const std::vector<std::string> pages = split(atlas, "|");
    CHECK(pages.size() > 1);
    int frame = 0;
    for (const std::string& page : pages) {
        CHECK(contains(page, "\nfilter: Nearest, Nearest\nrepeat: none\nattack_e\n"));
        const auto offsets = numbers_after(page, "offsets:");
        const auto bounds = numbers_after(page, "bounds:");
        for (std::size_t i = 0; i < bounds.size(); ++i) {
            CHECK(shows_frame(baked, page.substr(0, page.find('\n')), rect_of(bounds[i]),
                              {offsets[i][0], height - offsets[i][1] - bounds[i][3]}, frame++));
        }
    }
    CHECK(frame == 4);
}

TEST_CASE("a GameMaker strip is whole cells in a row, with held frames repeated") {
    const Baked baked = bake_attack(
        {"output.formats=sheet,frames,gamemaker", "output.layout=packed", "output.layers=sword"});
    const Json key = pivot_key(baked, "hero.json");
    const int width = key["bounds"]["w"];
    const int height = key["bounds"]["h"];
    const std::string strip = "hero.gamemaker/hero_attack_e_strip6.png";
    CHECK(picture(baked, strip).rect == Rect{0, 0, 6 * width, height});
    int left = 0;
    for (const int frame : {0, 1, 1, 1, 2, 3}) {
        CHECK(shows_frame(baked, strip, {left, 0, left + width, height}, {0, 0}, frame));
        left += width;
    }
    CHECK(baked.files.contains("hero.gamemaker/hero_attack_e_sword_strip6.png"));
    CHECK(
        baked.files.at("hero.gamemaker/sprites.csv") ==
        fmt::format("file,origin_x,origin_y,fps,loop\n\"hero_attack_e_strip6.png\",{},{},8,false\n",
                    key["pivot"]["x"].get<int>(), key["pivot"]["y"].get<int>()));
}

TEST_CASE("a GameMaker strip that is too wide is refused") {
    CHECK(contains(error_of([] {
                       bake_attack({"output.formats=gamemaker", "camera.size=1200x60",
                                    "animation.holds=1,12,1,1"});
                   }),
                   "strip of attack_e needs 15 cells of 1200 pixels"));
}

TEST_CASE("a clip's name cannot add to a Godot file, an atlas or the preview's markup") {
    const Options formats{"output.formats=sheet,godot,libgdx,preview"};
    const Baked plain = bake_attack(formats);
    const Baked hostile = bake_attack(formats + Options{"clip.attack.name=a\"\\\nb: </script>斬"});
    for (const auto& [file, marks] : std::map<std::string, std::string>{{"hero.tres", "\n\"\\"},
                                                                        {"hero.tscn", "\n\"\\"},
                                                                        {"hero.atlas", "\n:"},
                                                                        {"hero.html", "<"}}) {
        CAPTURE(file);
        CHECK(contains(hostile.files.at(file), "斬"));
        for (const char mark : marks)
            CHECK(std::ranges::count(hostile.files.at(file), mark) ==
                  std::ranges::count(plain.files.at(file), mark));
    }
}

TEST_CASE("by default a bake writes its sheet and its preview, and no other JSON") {
    const Job job{.inputs = {source_path("examples/models/ball.glb")}};
    std::vector<std::string> files;
    for (const auto& entry : bake_in_memory(job).files) files.push_back(entry.first);
    CHECK(files == std::vector<std::string>{"ball.html", "ball.json", "ball.png"});
}

}  // namespace dotbake::test
