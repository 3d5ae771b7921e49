#include "recipe/directions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace dotbake {
namespace {

constexpr double compass_step_degrees = 22.5;

void set_view(CameraSettings& camera, double pitch_degrees, std::initializer_list<double> yaws) {
    camera.pitch_degrees = pitch_degrees;
    camera.directions.clear();
    for (const double yaw : yaws) camera.directions.push_back(direction_at(yaw));
}

}  // namespace

const std::vector<std::string>& compass_names() {
    static const std::vector<std::string> names =
        split("s sse se ese e ene ne nne n nnw nw wnw w wsw sw ssw", " ");
    return names;
}

Direction direction_at(double yaw_degrees) {
    const double yaw = yaw_degrees - 360 * std::floor(yaw_degrees / 360);
    const auto point = static_cast<std::size_t>(yaw / compass_step_degrees);
    if (static_cast<double>(point) * compass_step_degrees == yaw)
        return {compass_names()[point % 16], yaw};
    return {fmt::format("{:.5g}deg", yaw), yaw};
}

std::vector<Direction> even_directions(int count) {
    std::vector<Direction> directions;
    directions.reserve(count);
    for (int i = 0; i < count; ++i) directions.push_back(direction_at(360.0 * i / count));
    return directions;
}

std::optional<Direction> parse_direction(std::string_view text) {
    std::string name = ascii_lower(trim(text));
    const auto point = std::ranges::find(compass_names(), name) - compass_names().begin();
    if (point < std::ssize(compass_names()))
        return direction_at(static_cast<double>(point) * compass_step_degrees);
    if (name.ends_with("deg")) name.resize(name.size() - 3);
    const std::optional<double> yaw = parse_number(name);
    if (!yaw || std::abs(*yaw) > 3600) return {};
    return direction_at(*yaw);
}

void apply_view(CameraSettings& camera) {
    switch (camera.view) {
        case View::custom:
            return;
        case View::side:
            return set_view(camera, 0, {90, 270});
        case View::front:
            return set_view(camera, 0, {0});
        case View::three_quarter:
            return set_view(camera, 45, {0, 90, 180, 270});
        case View::top_down:
            return set_view(camera, 90, {0, 90, 180, 270});
        // The sine of 30 degrees is a half, so ground lines climb one pixel in two.
        case View::isometric:
            return set_view(camera, 30, {45, 135, 225, 315});
    }
}

std::vector<MirroredDirection> take_mirrored(std::vector<Direction>& directions) {
    const std::vector<Direction> all = directions;
    std::vector<MirroredDirection> mirrored;
    std::erase_if(directions, [&](const Direction& direction) {
        const std::string twin = direction_at(-direction.yaw_degrees).name;
        if (direction.yaw_degrees <= 180 || std::ranges::count(all, twin, &Direction::name) == 0)
            return false;
        mirrored.push_back({direction, twin});
        return true;
    });
    return mirrored;
}

}  // namespace dotbake
