#include "export/sheet_json.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <iterator>

#include "base/text.h"

namespace dotbake {
namespace {

constexpr int format_version = 1;

// Adding zero turns -0 into 0.
std::string triple(const glm::vec3& v) {
    return fmt::format("[{}, {}, {}]", v.x + 0.F, v.y + 0.F, v.z + 0.F);
}

// The lines of a list or object, each already indented.
std::string lines(const std::vector<std::string>& items) {
    return fmt::format("{}", fmt::join(items, ",\n"));
}

std::string frames_json(const Sheet& sheet, const Page& page) {
    const int width = sheet.cell.width();
    const int height = sheet.cell.height();
    const std::string anchor =
        fmt::format(R"({{"x":{},"y":{}}})", -sheet.cell.left / static_cast<double>(width),
                    -sheet.cell.top / static_cast<double>(height));
    const std::string alike = fmt::format(
        R"("w":{0},"h":{1}}},"rotated":false,"trimmed":false,"spriteSourceSize":{{"x":0,"y":0,"w":{0},"h":{1}}},)"
        R"("sourceSize":{{"w":{0},"h":{1}}},"anchor":{2},"pivot":{2})",
        width, height, anchor);
    fmt::memory_buffer text;
    int index = 0;
    for (const Run& run : page.runs) {
        const Strip& strip = sheet.strips[run.strip];
        for (int i = 0; i < run.frames; ++i, ++index) {
            const SheetFrame& frame = strip.frames[run.first_frame + i];
            fmt::format_to(
                fmt::appender(text),
                FMT_COMPILE(
                    R"({}  {{"filename":"{}","frame":{{"x":{},"y":{},{},"duration":{},"time":{})"),
                index == 0 ? "" : ",\n", index, run.cell_of(i).x * width, run.cell_of(i).y * height,
                alike, frame.duration_ms, frame.clip_seconds);
            if (strip.travel_removed) {
                fmt::format_to(fmt::appender(text), R"(,"travel":{{"x":{},"y":{}}})",
                               frame.travel_pixels.x + 0.F, frame.travel_pixels.y + 0.F);
            }
            text.push_back('}');
        }
    }
    return fmt::to_string(text);
}

struct ClipLists {
    std::vector<std::string> tags;  // For Aseprite's readers.
    std::vector<std::string> pixi;
    std::vector<std::string> phaser;
};

ClipLists list_clips(const Sheet& sheet, std::size_t page) {
    const std::string texture = quoted_string(sheet.page_name(page));
    ClipLists lists;
    int from = 0;
    for (const Run& run : sheet.pages[page].runs) {
        const Strip& strip = sheet.strips[run.strip];
        const std::string tag = quoted_string(strip.tag());
        const std::string part = run.frames == std::ssize(strip.frames)
                                     ? ""
                                     : fmt::format(R"(, "firstFrame": {})", run.first_frame);
        lists.tags.push_back(fmt::format(
            R"(   {{"name": {}, "from": {}, "to": {}, "direction": "forward"{}, "clip": {}, "facing": "{}", "yaw": {}, "loop": {}, )"
            R"("travel": {}, "travelRemoved": {}{}}})",
            tag, from, from + run.frames - 1, strip.loop ? "" : R"(, "repeat": "1")",
            quoted_string(strip.clip), strip.direction, strip.yaw_degrees, strip.loop,
            triple(strip.travel), strip.travel_removed, part));
        std::string names;
        std::string steps;
        for (int i = 0; i < run.frames; ++i) {
            const char* const comma = i == 0 ? "" : ",";
            names += fmt::format(FMT_COMPILE(R"({}"{}")"), comma, from + i);
            steps += fmt::format(FMT_COMPILE(R"({}{{"key":{},"frame":"{}","duration":{}}})"), comma,
                                 texture, from + i, strip.frames[run.first_frame + i].duration_ms);
        }
        lists.pixi.push_back(fmt::format("  {}: [{}]", tag, names));
        lists.phaser.push_back(
            fmt::format(R"(  {{"key": {}, "type": "frame", "repeat": {}, "frames": [{}]}})",
                        quoted_string(sheet.name + "/" + strip.tag()), strip.loop ? -1 : 0, steps));
        from += run.frames;
    }
    return lists;
}

std::string flips_json(const Sheet& sheet) {
    std::vector<std::string> flips;
    for (const Flip& flip : sheet.flips) {
        flips.push_back(fmt::format(R"({{"facing": "{}", "yaw": {}, "source": "{}"}})",
                                    flip.direction, flip.yaw_degrees, flip.source));
    }
    return fmt::format("{}", fmt::join(flips, ", "));
}

}  // namespace

std::string sheet_json(const Sheet& sheet, std::size_t page) {
    const Page& layout = sheet.pages[page];
    const ClipLists lists = list_clips(sheet, page);
    return fmt::format(R"({{
 "frames": [
{}
 ],
 "animations": {{
{}
 }},
 "anims": [
{}
 ],
 "meta": {{
  "app": "dotbake",
  "version": "{}",
  "formatVersion": {},
  "image": {},
  "format": "RGBA8888",
  "size": {{"w": {}, "h": {}}},
  "scale": "1",
  "page": {},
  "pages": {},
  "pixelsPerMeter": {},
  "pitch": {},
  "pivot": {},
  "mirrored": [{}],
  "frameTags": [
{}
  ],
  "layers": [],
  "slices": [{{"name": "pivot", "keys": [{{"frame": 0, "bounds": {{"x": 0, "y": 0, "w": {}, "h": {}}}, "pivot": {{"x": {}, "y": {}}}}}]}}]
 }}
}}
)",
                       frames_json(sheet, layout), lines(lists.pixi), lines(lists.phaser),
                       DOTBAKE_VERSION, format_version,
                       quoted_string(sheet.page_name(page) + ".png"),
                       layout.columns * sheet.cell.width(), layout.rows * sheet.cell.height(), page,
                       sheet.pages.size(), sheet.pixels_per_meter, sheet.pitch_degrees,
                       triple(sheet.pivot), flips_json(sheet), lines(lists.tags),
                       sheet.cell.width(), sheet.cell.height(), -sheet.cell.left, -sheet.cell.top);
}

}  // namespace dotbake
