// Finds a strip's frames on the pages, for formats that list whole clips.
#pragma once

#include <string>
#include <vector>

#include "image/sheet.h"

namespace dotbake {

struct Placement {
    int page = 0;
    Rect region;  // On the page.
    Rect source;  // The same pixels in the frame, from the pivot.
};

// For each strip, where each of its frames lies.
std::vector<std::vector<Placement>> place_frames(const Sheet& sheet);

// The body's colour, then each item's.
std::vector<Plane> color_planes(const Sheet& sheet);

// The normal map that goes with a colour plane, or nothing.
const Plane* normals_of(const Sheet& sheet, const Plane& colors);

std::string png_name(const Page& page, const Plane& plane);

}  // namespace dotbake
