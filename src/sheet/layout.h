// Lays frames out on pages.
#pragma once

#include <span>

#include "image/sheet.h"
#include "recipe/settings.h"

namespace dotbake {

// Whether the frames must all be drawn before they can be laid out.
bool layout_needs_pixels(const OutputSettings& settings);

// Joins each run of equal frames into one longer frame, unless an event would move.
void merge_repeats(Strip& strip);

// Sets the sheet's pages. Its strips are in order, clip by clip, and have their frames.
void lay_out(const OutputSettings& settings, int directions, Sheet& sheet);

}  // namespace dotbake
