// A page's JSON, in the one shape that every web engine loads. docs/output.md describes it.
#pragma once

#include <string>

#include "image/sheet.h"

namespace dotbake {

std::string sheet_json(const Sheet& sheet, std::size_t page);

}  // namespace dotbake
