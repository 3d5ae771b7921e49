#include "export/sheet_json.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <iterator>

#include "base/parallel.h"
#include "base/text.h"
#include "export/frame_data.h"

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
        R"("sourceSize":{{"w":{},"h":{}}},"anchor":{},"pivot":{})", width, height, anchor, anchor);
    fmt::memory_buffer text;
    int index = 0;
    for (const Run& run : page.runs) {
        const Strip& strip = sheet.strips[run.strip];
        for (std::size_t i = 0; i < run.slots.size(); ++i, ++index) {
            const SheetFrame& frame = strip.frames[run.first_frame + i];
            const Rect& source = run.slots[i].source;
            fmt::format_to(
                fmt::appender(text),
                FMT_COMPILE(
                    R"({}  {{"filename":"{}","frame":{{"x":{},"y":{},"w":{},"h":{}}},"rotated":false,"trimmed":{},)"
                    R"("spriteSourceSize":{{"x":{},"y":{},"w":{},"h":{}}},{},"duration":{},"time":{}{}}})"),
                index == 0 ? "" : ",\n", index, run.slots[i].at.x, run.slots[i].at.y,
                source.width(), source.height(), source != sheet.cell,
                source.left - sheet.cell.left, source.top - sheet.cell.top, source.width(),
                source.height(), alike, frame.duration_ms, frame.clip_seconds,
                frame_data_json(strip, frame));
        }
    }
    return fmt::to_string(text);
}

struct ClipLists {
    std::vector<std::string> tags;  // For Aseprite's readers.
    std::vector<std::string> pixi;
    std::vector<std::string> phaser;
};

ClipLists list_clips(const Sheet& sheet, const Page& page, const Plane& plane) {
    const std::string texture = quoted_string(page.name + plane.suffix());
    ClipLists lists;
    int from = 0;
    for (const Run& run : page.runs) {
        const auto count = static_cast<int>(run.slots.size());
        const Strip& strip = sheet.strips[run.strip];
        const std::string tag = quoted_string(strip.tag());
        const std::string part = count == std::ssize(strip.frames)
                                     ? ""
                                     : fmt::format(R"(, "firstFrame": {})", run.first_frame);
        lists.tags.push_back(fmt::format(
            R"(   {{"name": {}, "from": {}, "to": {}, "direction": "forward"{}, "clip": {}, "facing": "{}", "yaw": {}, "loop": {}, )"
            R"("travel": {}, "travelRemoved": {}{}}})",
            tag, from, from + count - 1, strip.loop ? "" : R"(, "repeat": "1")",
            quoted_string(strip.clip), strip.direction, strip.yaw_degrees, strip.loop,
            triple(strip.travel), strip.travel_removed, part));
        std::string names;
        std::string steps;
        for (int i = 0; i < count; ++i) {
            const char* const comma = i == 0 ? "" : ",";
            names += fmt::format(FMT_COMPILE(R"({}"{}")"), comma, from + i);
            steps += fmt::format(FMT_COMPILE(R"({}{{"key":{},"frame":"{}","duration":{}}})"), comma,
                                 texture, from + i, strip.frames[run.first_frame + i].duration_ms);
        }
        lists.pixi.push_back(fmt::format("  {}: [{}]", tag, names));
        lists.phaser.push_back(
            fmt::format(R"(  {{"key": {}, "type": "frame", "repeat": {}, "frames": [{}]}})",
                        quoted_string(sheet.name + plane.suffix() + "/" + strip.tag()),
                        strip.loop ? -1 : 0, steps));
        from += count;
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

std::string maps_json(const Sheet& sheet, const Page& page, const Plane& colors) {
    std::vector<std::string> maps;
    for (const Plane& plane : sheet.planes) {
        if (plane.layer != colors.layer || plane.map.empty()) continue;
        maps.push_back(fmt::format(R"("{}": {})", plane.map,
                                   quoted_string(page.name + plane.suffix() + ".png")));
        if (plane.map == "depth")
            maps.push_back(fmt::format(R"("pixelsPerDepthStep": {})", sheet.pixels_per_depth_step));
    }
    return fmt::format("{}", fmt::join(maps, ", "));
}

std::string sheet_json(const Sheet& sheet, std::size_t page, const Plane& plane) {
    const Page& layout = sheet.pages[page];
    const ClipLists lists = list_clips(sheet, layout, plane);
    return fmt::format(
        R"({{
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
  "maps": {{{}}},
  "frameTags": [
{}
  ],
  "layers": [],
  "slices": [{{"name": "pivot", "keys": [{{"frame": 0, "bounds": {{"x": 0, "y": 0, "w": {}, "h": {}}}, "pivot": {{"x": {}, "y": {}}}}}]}}]
 }}
}}
)",
        frames_json(sheet, layout), lines(lists.pixi), lines(lists.phaser), DOTBAKE_VERSION,
        format_version, quoted_string(layout.name + plane.suffix() + ".png"), layout.size.x,
        layout.size.y, page, sheet.pages.size(), sheet.pixels_per_meter, sheet.pitch_degrees,
        triple(sheet.pivot), flips_json(sheet), maps_json(sheet, layout, plane), lines(lists.tags),
        sheet.cell.width(), sheet.cell.height(), -sheet.cell.left, -sheet.cell.top);
}

}  // namespace

void write_sheet_json(const Sheet& sheet, const WriteFile& write) {
    parallel_for(static_cast<int>(sheet.pages.size()), [&](int page) {
        for (const Plane& plane : sheet.planes) {
            if (plane.map.empty())
                write(sheet.pages[page].name + plane.suffix() + ".json",
                      sheet_json(sheet, page, plane));
        }
    });
}

}  // namespace dotbake
