// Directions by count, compass name or angle, and the named views.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/settings.h"

namespace dotbake {

// The sixteen points, from yaw 0 upward.
const std::vector<std::string>& compass_names();

// Named by the compass where it can be, and otherwise like "30deg".
Direction direction_at(double yaw_degrees);

std::vector<Direction> even_directions(int count);
std::optional<Direction> parse_direction(std::string_view text);

// Sets the pitch and directions of `camera.view`.
void apply_view(CameraSettings& camera);

// A direction that is shown by flipping another from left to right.
struct MirroredDirection {
    Direction shown;
    std::string source;
};

// Removes the directions that face left and have a twin facing right, and returns them.
std::vector<MirroredDirection> take_mirrored(std::vector<Direction>& directions);

}  // namespace dotbake
