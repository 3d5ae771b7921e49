// libGDX's texture atlas, with the pivot and the timing as custom values. Its y counts upward.
#include <fmt/format.h>

#include "export/engine_files.h"
#include "export/placements.h"

namespace dotbake {
namespace {

std::string regions_of(const Sheet& sheet, const Page& page) {
    const Rect& cell = sheet.cell;
    std::string text;
    for (const Run& run : page.runs) {
        const Strip& strip = sheet.strips[run.strip];
        int index = run.first_frame;
        for (const Slot& slot : run.slots) {
            text += fmt::format(
                "{}\n  index: {}\n  bounds: {}, {}, {}, {}\n  offsets: {}, {}, {}, {}\n"
                "  origin: {}, {}\n  duration: {}\n  loop: {:d}\n",
                strip.tag(), index, slot.at.x, slot.at.y, slot.source.width(), slot.source.height(),
                slot.source.left - cell.left, cell.bottom - slot.source.bottom, cell.width(),
                cell.height(), -cell.left, cell.bottom, strip.frames[index].duration_ms,
                strip.loop);
            ++index;
        }
    }
    return text;
}

}  // namespace

void write_libgdx(const Sheet& sheet, const WriteFile& write) {
    for (const Plane& plane : sheet.planes) {
        std::vector<std::string> pages;
        for (const Page& page : sheet.pages) {
            pages.push_back(fmt::format(
                "{}\nsize: {}, {}\nformat: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\n{}",
                png_name(page, plane), page.size.x, page.size.y, regions_of(sheet, page)));
        }
        write(sheet.name + plane.suffix() + ".atlas", fmt::format("{}", fmt::join(pages, "\n")));
    }
}

}  // namespace dotbake
