#include "export/godot_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "export/placements.h"

namespace dotbake {
namespace {

// A margin is the trim at the left and top, then all that was trimmed from each side's length.
std::string geometry_of(const Placement& place, const Rect& cell) {
    const Rect& region = place.region;
    return fmt::format("region = Rect2({}, {}, {}, {})\nmargin = Rect2({}, {}, {}, {})\n",
                       region.left, region.top, region.width(), region.height(),
                       place.source.left - cell.left, place.source.top - cell.top,
                       cell.width() - region.width(), cell.height() - region.height());
}

}  // namespace

GodotFrames godot_frames(const Sheet& sheet) {
    const auto places = place_frames(sheet);
    GodotFrames frames;
    std::map<std::pair<int, std::string>, int> known;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Strip& strip = sheet.strips[i];
        GodotClip clip{quoted_string(strip.tag()), strip.loop, count_beats(strip)};
        for (const Placement& place : places[i]) {
            const std::string geometry = geometry_of(place, sheet.cell);
            const auto [entry, is_new] =
                known.try_emplace({place.page, geometry}, static_cast<int>(known.size()));
            if (is_new) frames.textures.push_back({place.page, geometry});
            clip.textures.push_back(entry->second);
        }
        frames.clips.push_back(std::move(clip));
    }
    return frames;
}

std::string godot_pivot(const Sheet& sheet) {
    return fmt::format("centered = false\noffset = Vector2({}, {})\n", sheet.cell.left,
                       sheet.cell.top);
}

std::string godot_node_name(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return std::string_view(".:@/\"%").find(c) != std::string_view::npos; },
        '_');
    return quoted_string(name);
}

}  // namespace dotbake
