#include "export/placements.h"

namespace dotbake {

std::vector<std::vector<Placement>> place_frames(const Sheet& sheet) {
    std::vector<std::vector<Placement>> strips(sheet.strips.size());
    for (int page = 0; page < std::ssize(sheet.pages); ++page) {
        for (const Run& run : sheet.pages[page].runs) {
            for (const Slot& slot : run.slots) {
                const Rect region{slot.at.x, slot.at.y, slot.at.x + slot.source.width(),
                                  slot.at.y + slot.source.height()};
                strips[run.strip].push_back({page, region, slot.source});
            }
        }
    }
    return strips;
}

std::vector<Plane> color_planes(const Sheet& sheet) {
    std::vector<Plane> planes;
    for (const Plane& plane : sheet.planes) {
        if (plane.map.empty()) planes.push_back(plane);
    }
    return planes;
}

const Plane* normals_of(const Sheet& sheet, const Plane& colors) {
    for (const Plane& plane : sheet.planes) {
        if (plane.layer == colors.layer && plane.map == "normal") return &plane;
    }
    return nullptr;
}

std::string png_name(const Page& page, const Plane& plane) {
    return page.name + plane.suffix() + ".png";
}

}  // namespace dotbake
