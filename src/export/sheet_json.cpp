#include "export/sheet_json.h"

#include <fmt/format.h>

#include "base/parallel.h"
#include "base/text.h"
#include "export/json_parts.h"

namespace dotbake {
namespace {

std::string sheet_json(const Sheet& sheet, std::size_t page, const Plane& plane) {
    const Page& layout = sheet.pages[page];
    std::vector<std::string> frames = frame_members(sheet, layout);
    std::vector<std::string> pixi;
    std::vector<std::string> phaser;
    int index = 0;
    for (const Run& run : layout.runs) {
        const Strip& strip = sheet.strips[run.strip];
        std::vector<std::string> names;
        for (std::size_t i = 0; i < run.slots.size(); ++i, ++index) {
            names.push_back('"' + std::to_string(index) + '"');
            frames[index] = R"(  {"filename":)" + names.back() + "," + frames[index] + "}";
        }
        pixi.push_back(
            fmt::format("  {}: [{}]", quoted_string(strip.tag()), fmt::join(names, ",")));
        phaser.push_back(phaser_animation(sheet.name + plane.suffix() + "/" + strip.tag(),
                                          layout.name + plane.suffix(), strip, run.first_frame,
                                          names));
    }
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
{}
 }}
}}
)",
        json_lines(frames), json_lines(pixi), json_lines(phaser), meta_members(sheet, page, plane));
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
