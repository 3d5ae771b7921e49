#include <fmt/format.h>

#include "export/strip_files.h"
#include "image/png.h"

namespace dotbake {

void write_frames(const Sheet& sheet, const Strip& strip, const WriteFile& write) {
    const std::size_t digits =
        std::max<std::size_t>(3, std::to_string(strip.frames.size() - 1).size());
    for (std::size_t i = 0; i < strip.frames.size(); ++i) {
        const Stamp stamp{&strip.frames[i].cel, -sheet.cell.left, -sheet.cell.top};
        write(fmt::format("{}/{:0{}}.png", sheet.strip_path(strip), i, digits),
              encode_png(sheet.cell.width(), sheet.cell.height(), {&stamp, 1}, sheet.palette));
    }
}

}  // namespace dotbake
