#include "export/json_parts.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "base/text.h"
#include "export/frame_data.h"
#include "export/placements.h"

namespace dotbake {
namespace {

constexpr int format_version = 1;

// Adding zero turns -0 into 0.
std::string triple(const glm::vec3& v) {
    return fmt::format("[{}, {}, {}]", v.x + 0.F, v.y + 0.F, v.z + 0.F);
}

std::string maps_json(const Sheet& sheet, const Page& page, const Plane& colors) {
    std::vector<std::string> maps;
    for (const Plane& plane : sheet.planes) {
        if (plane.layer != colors.layer || plane.map.empty()) continue;
        maps.push_back(fmt::format(R"("{}": {})", plane.map, quoted_string(png_name(page, plane))));
        if (plane.map == "depth")
            maps.push_back(fmt::format(R"("pixelsPerDepthStep": {})", sheet.pixels_per_depth_step));
    }
    return fmt::format("{}", fmt::join(maps, ", "));
}

std::string tags_json(const Sheet& sheet, const Page& page) {
    std::vector<std::string> tags;
    int from = 0;
    for (const Run& run : page.runs) {
        const auto count = static_cast<int>(run.slots.size());
        const Strip& strip = sheet.strips[run.strip];
        const std::string part = count == std::ssize(strip.frames)
                                     ? ""
                                     : fmt::format(R"(, "firstFrame": {})", run.first_frame);
        tags.push_back(fmt::format(
            R"(   {{"name": {}, "from": {}, "to": {}, "direction": "forward"{}, "clip": {}, "facing": "{}", "yaw": {}, "loop": {}, )"
            R"("travel": {}, "travelRemoved": {}{}}})",
            quoted_string(strip.tag()), from, from + count - 1,
            strip.loop ? "" : R"(, "repeat": "1")", quoted_string(strip.clip), strip.direction,
            strip.yaw_degrees, strip.loop, triple(strip.travel), strip.travel_removed, part));
        from += count;
    }
    return json_lines(tags);
}

}  // namespace

std::string json_lines(const std::vector<std::string>& items) {
    return fmt::format("{}", fmt::join(items, ",\n"));
}

std::vector<std::string> frame_members(const Sheet& sheet, const Page& page) {
    const int width = sheet.cell.width();
    const int height = sheet.cell.height();
    const std::string anchor =
        fmt::format(R"({{"x":{},"y":{}}})", -sheet.cell.left / static_cast<double>(width),
                    -sheet.cell.top / static_cast<double>(height));
    const std::string alike = fmt::format(
        R"("sourceSize":{{"w":{},"h":{}}},"anchor":{},"pivot":{})", width, height, anchor, anchor);
    std::vector<std::string> frames;
    for (const Run& run : page.runs) {
        const Strip& strip = sheet.strips[run.strip];
        for (std::size_t i = 0; i < run.slots.size(); ++i) {
            const SheetFrame& frame = strip.frames[run.first_frame + i];
            const Rect& source = run.slots[i].source;
            frames.push_back(fmt::format(
                FMT_COMPILE(
                    R"("frame":{{"x":{},"y":{},"w":{},"h":{}}},"rotated":false,"trimmed":{},)"
                    R"("spriteSourceSize":{{"x":{},"y":{},"w":{},"h":{}}},{},"duration":{},"time":{}{})"),
                run.slots[i].at.x, run.slots[i].at.y, source.width(), source.height(),
                source != sheet.cell, source.left - sheet.cell.left, source.top - sheet.cell.top,
                source.width(), source.height(), alike, frame.duration_ms, frame.clip_seconds,
                frame_data_json(strip, frame)));
        }
    }
    return frames;
}

std::string phaser_animation(const std::string& key, const std::string& texture, const Strip& strip,
                             int first_frame, const std::vector<std::string>& quoted_frames) {
    const std::string quoted_texture = quoted_string(texture);
    std::string steps;
    for (std::size_t i = 0; i < quoted_frames.size(); ++i) {
        steps += fmt::format(FMT_COMPILE(R"({}{{"key":{},"frame":{},"duration":{}}})"),
                             i == 0 ? "" : ",", quoted_texture, quoted_frames[i],
                             strip.frames[first_frame + i].duration_ms);
    }
    return fmt::format(R"(  {{"key": {}, "type": "frame", "repeat": {}, "frames": [{}]}})",
                       quoted_string(key), strip.loop ? -1 : 0, steps);
}

std::string flips_json(const Sheet& sheet) {
    std::vector<std::string> flips;
    for (const Flip& flip : sheet.flips) {
        flips.push_back(fmt::format(R"({{"facing": "{}", "yaw": {}, "source": "{}"}})",
                                    flip.direction, flip.yaw_degrees, flip.source));
    }
    return fmt::format("{}", fmt::join(flips, ", "));
}

std::string meta_members(const Sheet& sheet, std::size_t page, const Plane& plane) {
    const Page& layout = sheet.pages[page];
    return fmt::format(
        R"(  "app": "dotbake",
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
  "slices": [{{"name": "pivot", "keys": [{{"frame": 0, "bounds": {{"x": 0, "y": 0, "w": {}, "h": {}}}, "pivot": {{"x": {}, "y": {}}}}}]}}])",
        DOTBAKE_VERSION, format_version, quoted_string(png_name(layout, plane)), layout.size.x,
        layout.size.y, page, sheet.pages.size(), sheet.pixels_per_meter, sheet.pitch_degrees,
        triple(sheet.pivot), flips_json(sheet), maps_json(sheet, layout, plane),
        tags_json(sheet, layout), sheet.cell.width(), sheet.cell.height(), -sheet.cell.left,
        -sheet.cell.top);
}

}  // namespace dotbake
