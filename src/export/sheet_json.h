// A page's JSON, in the one shape that every web engine loads. docs/output.md describes it.
#pragma once

#include "image/sheet.h"

namespace dotbake {

// A file for each page, and for each page of each layer.
void write_sheet_json(const Sheet& sheet, const WriteFile& write);

}  // namespace dotbake
