// What a game needs to know about a frame besides its picture.
#pragma once

#include <string>

#include "image/sheet.h"

namespace dotbake {

// More members for the frame's JSON object, each after a comma.
std::string frame_data_json(const Strip& strip, const SheetFrame& frame);

}  // namespace dotbake
