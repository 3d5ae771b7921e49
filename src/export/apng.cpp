#include "export/strip_files.h"
#include "image/png.h"

namespace dotbake {

void write_apng(const Sheet& sheet, const Strip& strip, const WriteFile& write) {
    std::vector<TimedImage> frames;
    frames.reserve(strip.frames.size());
    for (const SheetFrame& frame : strip.frames)
        frames.push_back({flattened(sheet, frame), frame.duration_ms});
    write(sheet.strip_path(strip) + ".apng", encode_apng(frames, strip.loop, sheet.palette));
}

}  // namespace dotbake
