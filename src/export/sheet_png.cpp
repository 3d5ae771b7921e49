#include "export/sheet_png.h"

#include "image/png.h"

namespace dotbake {

Bytes sheet_png(Sheet& sheet, std::size_t page) {
    const Page& layout = sheet.pages[page];
    const glm::ivec2 size(sheet.cell.width(), sheet.cell.height());
    std::vector<Stamp> stamps;
    std::vector<Cel*> cels;
    for (const Run& run : layout.runs) {
        for (int i = 0; i < run.frames; ++i) {
            const glm::ivec2 corner = run.cell_of(i) * size;
            cels.push_back(&sheet.strips[run.strip].frames[run.first_frame + i].cel);
            stamps.push_back({cels.back(), corner.x - sheet.cell.left, corner.y - sheet.cell.top});
        }
    }
    return encode_png(layout.columns * size.x, layout.rows * size.y, stamps, sheet.palette, [&] {
        for (Cel* cel : cels) *cel = {};
    });
}

}  // namespace dotbake
