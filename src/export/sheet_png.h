// A page's picture.
#pragma once

#include "base/files.h"
#include "image/sheet.h"

namespace dotbake {

// Frees the page's cels as soon as they are copied, which keeps the peak of memory low.
Bytes sheet_png(Sheet& sheet, std::size_t page);

}  // namespace dotbake
