// Chooses the few orientations in which a part is drawn during a clip.
#pragma once

#include <span>
#include <vector>

#include "scene/mesh.h"

namespace dotbake {

// `track` is the part on screen in each frame. Returns, for each frame, the frame whose
// orientation it borrows. No point of the part is off by as much as a pixel.
std::vector<int> choose_holds(std::span<const Extent> track, bool loop);

// The farthest that any point of a part moves across the screen between two moments.
float screen_travel(const Extent& from, const Extent& to);

}  // namespace dotbake
