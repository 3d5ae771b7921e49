#include "export/sheet_png.h"

#include <algorithm>
#include <deque>

#include "image/png.h"

namespace dotbake {
namespace {

Image extruded(const Image& image, const Rect& source, int by) {
    Image result(grown(source, by));
    for (int y = result.rect.top; y < result.rect.bottom; ++y) {
        for (int x = result.rect.left; x < result.rect.right; ++x) {
            result.at(x, y) = image.at_or(std::clamp(x, source.left, source.right - 1),
                                          std::clamp(y, source.top, source.bottom - 1));
        }
    }
    return result;
}

}  // namespace

Bytes sheet_png(Sheet& sheet, const Page& page, std::size_t plane, bool consume) {
    std::deque<Image> images;
    std::vector<Stamp> stamps;
    for (const Run& run : page.runs) {
        for (std::size_t i = 0; i < run.slots.size(); ++i) {
            const Slot& slot = run.slots[i];
            Cel& cel = sheet.strips[run.strip].frames[run.first_frame + i].cels[plane];
            if (!slot.repeat) {
                Image& image = images.emplace_back(with_bleed(cel, slot.source));
                if (sheet.extrude > 0) image = extruded(image, slot.source, sheet.extrude);
                stamps.push_back(
                    {&image, slot.at.x - slot.source.left, slot.at.y - slot.source.top});
            }
            if (consume) cel = {};
        }
    }
    return encode_png(page.size.x, page.size.y, stamps, sheet.palette_of(sheet.planes[plane]),
                      [&] { images.clear(); });
}

}  // namespace dotbake
