// The formats that make files of one strip: loose frames and animations.
#pragma once

#include "image/sheet.h"

namespace dotbake {

// The whole cell, with every item of equipment drawn over the body.
Image flattened(const Sheet& sheet, const SheetFrame& frame);

void write_frames(const Sheet& sheet, const Strip& strip, const WriteFile& write);
void write_apng(const Sheet& sheet, const Strip& strip, const WriteFile& write);
void write_gif(const Sheet& sheet, const Strip& strip, const WriteFile& write);

}  // namespace dotbake
