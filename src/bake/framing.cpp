#include "bake/framing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "bake/reach.h"
#include "base/exact_math.h"
#include "base/limits.h"
#include "base/text.h"
#include "motion/snap.h"
#include "raster/projection.h"
#include "recipe/values.h"

namespace dotbake {
namespace {

constexpr double default_figure_pixels = 48;
constexpr int default_perspective_cell = 64;

// The origin, or the middle of the model's base when the origin is nowhere near it.
glm::vec3 default_pivot(const Box& rest) {
    const float away = glm::length(glm::clamp(glm::vec3(0), rest.low, rest.high));
    return away <= rest.longest_side() ? glm::vec3(0)
                                       : glm::vec3(rest.center().x, rest.low.y, rest.center().z);
}

bool fits(const Rect& needed, const CellSize& size) {
    return needed.width() <= size.width && needed.height() <= size.height;
}

// Of the clips that touch the edge along the tighter axis, the one that reaches farthest.
std::string limiting_clip(const std::vector<Reach>& reaches, const std::vector<Rect>& rects,
                          const CellSize& size) {
    const Rect all = enclosing(rects);
    const bool by_width = all.width() * size.height >= all.height() * size.width;
    std::size_t worst = 0;
    const auto claim = [&](const Rect& r) {
        const bool touches = by_width ? r.left == all.left || r.right == all.right
                                      : r.top == all.top || r.bottom == all.bottom;
        return std::pair(touches,
                         by_width ? std::max(r.width(), std::max(-r.left, r.right)) : r.height());
    };
    for (std::size_t i = 1; i < rects.size(); ++i) {
        if (claim(rects[i]) > claim(rects[worst])) worst = i;
    }
    return reaches[worst].act->name;
}

// Centres what is needed, or along an axis where that is too much, the model at rest.
Rect place_cell(const Subject& subject, const Framing& framing, const Rect& needed,
                const CellSize& size) {
    Box rest;
    const std::vector<int> pieces = visible_pieces(subject.mesh, subject.visibility.ever);
    for (const Direction& direction : subject.recipe.settings.directions) {
        if (!fits(needed, size))
            rest.add(measure(subject.mesh, pieces,
                             true_stance(subject.rest, framing.view(direction.yaw_degrees))));
    }
    const auto start = [](int low, int high, int room, float middle) {
        return high - low <= room
                   ? floor_divide(low + high - room, 2)
                   : std::clamp(round_to_int(std::clamp(middle, -1e6F, 1e6F)) - room / 2, low,
                                high - room);
    };
    const int left = start(needed.left, needed.right, size.width, rest.center().x);
    const int top = start(needed.top, needed.bottom, size.height, rest.center().y);
    return {left, top, left + size.width, top + size.height};
}

void fit_scale_to_cell(const Subject& subject, const std::vector<Reach>& reaches,
                       const CellSize& size, Framing& framing) {
    const double measured_at = framing.pixels_per_meter;
    Box all;
    for (const Reach& reach : reaches) all.add(reach.bounds);
    const glm::dvec2 extent = glm::max(glm::dvec2(all.size()), 1e-3);
    const double longer_side = std::max(size.width, size.height);
    double zoom = std::min(size.width / extent.x, size.height / extent.y);
    const double smallest = zoom / 50;
    for (const bool snapped : {false, true}) {
        while (zoom > smallest) {
            framing.pixels_per_meter = tidy_scale(measured_at * zoom);
            const std::vector<Rect> rects =
                reach_pixels(reaches, framing, framing.pixels_per_meter / measured_at, snapped);
            if (!fits(enclosing(rects), size)) {
                zoom *= 1 - (snapped ? 0.3 : 0.05) / longer_side;
                continue;
            }
            if (!snapped) break;
            framing.limiting_clip = limiting_clip(reaches, rects, size);
            framing.lens.window = place_cell(subject, framing, enclosing(rects), size);
            return;
        }
    }
    throw Error(size.place, fmt::format("nothing fits in a cell of {}x{}", size.width, size.height),
                "Choose a larger size, or --outline none.");
}

void frame_orthographic(Subjects subjects, Framing& framing) {
    const Subject& subject = *subjects[0];
    const CameraSettings& camera = subject.recipe.settings;
    const std::vector<Reach> reaches = measure_reaches(subjects, framing);
    if (camera.size && !camera.figure_pixels && !camera.pixels_per_meter)
        return fit_scale_to_cell(subject, reaches, *camera.size, framing);

    const std::vector<Rect> rects = reach_pixels(reaches, framing, 1, true);
    const Rect needed = enclosing(rects);
    const CellSize size =
        camera.size.value_or(CellSize{limits::cell_side, limits::cell_side, subject.model.place});
    if (!fits(needed, size) && !(camera.size && camera.crop)) {
        throw Error(size.place,
                    fmt::format("clip \"{}\" does not fit {} {}x{}: the frames need {}x{}",
                                limiting_clip(reaches, rects, size),
                                camera.size ? "a cell of" : "the limit on cells of", size.width,
                                size.height, needed.width(), needed.height()),
                    camera.size
                        ? fmt::format("Use --size {}x{}, a smaller scale, or --crop.",
                                      needed.width(), needed.height())
                        : "Use a smaller scale, leave the clip out, or give --size and --crop.");
    }
    // An anchor outside its frame would upset some engines.
    const Rect with_pivot{std::min(needed.left, 0), std::min(needed.top, 0),
                          std::max(needed.right, 0), std::max(needed.bottom, 0)};
    const Rect wanted = fits(with_pivot, size) ? with_pivot : needed;
    framing.lens.window = camera.size      ? place_cell(subject, framing, wanted, size)
                          : wanted.empty() ? Rect{0, 0, 1, 1}
                                           : wanted;
}

void aim(const Subject& subject, Framing& framing) {
    const std::vector<Word>& target = subject.recipe.settings.target;
    framing.pivot = as_point(target).value_or(subject.rest_bounds.center());
    if (target.empty() || as_point(target)) return;
    if (target.size() != 1)
        throw Error(target[0].place, "the target is neither a name nor a point",
                    "Write a node's name, or three numbers.");
    framing.followed_node =
        find_matches(target[0], names_of(subject.model.nodes), subject.model.place, "node")[0];
    framing.pivot = pose_nodes(subject.puppet(), {}, 0).nodes[framing.followed_node][3];
}

void frame_perspective(Subjects subjects, Framing& framing) {
    const CameraSettings& camera = subjects[0]->recipe.settings;
    const CellSize size =
        camera.size.value_or(CellSize{default_perspective_cell, default_perspective_cell});
    const double half_view = camera.field_of_view_degrees.value_or(0) / 2;
    const double eye = size.height / 2.0 * cos_degrees(half_view) / sin_degrees(half_view);
    aim(*subjects[0], framing);
    framing.lens.eye_pixels = static_cast<float>(eye);
    framing.lens.window = {-size.width / 2, -size.height / 2, size.width - size.width / 2,
                           size.height - size.height / 2};
    if (camera.distance) framing.pixels_per_meter = eye / *camera.distance;
    if (camera.distance || camera.figure_pixels || camera.pixels_per_meter) {
        measure_reaches(subjects, framing);  // Refuses poses that cannot be drawn.
        return;
    }

    // A vertex is in view, outline and all, from a distance of z + |x| * eye / room and more.
    const glm::vec2 spread(eye /
                           glm::max(glm::dvec2(size.width / 2 - 1, size.height / 2 - 1), 0.5));
    double distance = 0;
    for (const float side : {-1.F, 1.F}) {
        const glm::mat3 skew(side * spread.x, 0, 0, 0, side * spread.y, 0, 1, 1, 1.05F);
        for (const Reach& reach : measure_reaches(subjects, framing, skew)) {
            const double needed =
                std::max({reach.bounds.high.x, reach.bounds.high.y, reach.bounds.high.z});
            if (needed > distance) framing.limiting_clip = reach.act->name;
            distance = std::max(distance, needed);
        }
    }
    if (distance > 0)
        framing.pixels_per_meter = tidy_scale(framing.pixels_per_meter * eye / distance);
}

// Settings that would otherwise be ignored in silence.
void refuse_idle_settings(Subjects subjects) {
    const Recipe& first = subjects[0]->recipe;
    const CameraSettings& camera = first.settings;
    if (!camera.field_of_view_degrees && (!camera.target.empty() || camera.distance)) {
        throw Error(camera.target.empty() ? to_utf8(first.file) : camera.target[0].place,
                    "only a perspective camera has a target and a distance",
                    "Add --perspective DEG, or use camera.pivot.");
    }
    const auto shared = [](const CameraSettings& c) {
        const glm::ivec2 size = c.size ? glm::ivec2(c.size->width, c.size->height) : glm::ivec2(0);
        return std::tuple(c.figure_pixels, c.pixels_per_meter, size, c.crop, c.pitch_degrees,
                          c.pivot, c.field_of_view_degrees, c.distance, c.samples);
    };
    for (const auto& variant : subjects) {
        if (shared(variant->recipe.settings) == shared(camera)) continue;
        throw Error(
            to_utf8(first.file),
            fmt::format("{} and {} have different cameras, but variants share one", first.name,
                        variant->recipe.name),
            "Move those settings to [camera], or use two recipes. Only the directions may differ.");
    }
}

}  // namespace

double tidy_scale(double pixels_per_meter) {
    return parse_number(fmt::format("{:.6g}", pixels_per_meter)).value_or(pixels_per_meter);
}

double figure_scale(const Subject& subject) {
    return tidy_scale(subject.recipe.settings.figure_pixels.value_or(default_figure_pixels) /
                      subject.rest_bounds.longest_side());
}

Framing frame_subjects(Subjects subjects) {
    refuse_idle_settings(subjects);
    const Subject& subject = *subjects[0];
    const Settings& settings = subject.recipe.settings;
    Framing framing{.pixels_per_meter = settings.pixels_per_meter.value_or(figure_scale(subject)),
                    .pitch_degrees = settings.pitch_degrees,
                    .pivot = settings.pivot.value_or(default_pivot(subject.rest_bounds)),
                    .lens = {.samples = settings.samples}};
    settings.field_of_view_degrees ? frame_perspective(subjects, framing)
                                   : frame_orthographic(subjects, framing);
    for (const auto& variant : subjects) {
        const Rect cell = scaled(framing.lens.window, variant->recipe.settings.scale);
        if (std::max(cell.width(), cell.height()) <= limits::cell_side) continue;
        throw Error(subject.model.place,
                    fmt::format("enlarged, the cell would be {}x{}, past the limit of {}",
                                cell.width(), cell.height(), limits::cell_side),
                    "Lower --scale.");
    }
    return framing;
}

}  // namespace dotbake
