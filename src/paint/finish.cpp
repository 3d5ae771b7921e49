#include "paint/finish.h"

#include <algorithm>
#include <array>

#include "paint/cleanup.h"
#include "paint/formulas.h"
#include "paint/lines.h"

namespace dotbake {
namespace {

class Finisher {
public:
    Finisher(const Paintwork& paint, const Surface& surface, const Sketch& sketch,
             const Recall& recall, Canvas& canvas)
        : paint_(paint),
          surface_(surface),
          sketch_(sketch),
          recall_(recall),
          canvas_(canvas),
          stride_(sketch.dots.width()) {}

    void color_dot(int index) {
        const Dot& dot = sketch_.dots.cells[index];
        const Patch& patch = surface_.patches[dot.patch];
        const Look& look = paint_.look_of(dot.ballot);
        const LookSettings& settings = look.settings;
        const bool crease =
            settings.creases && dot.line == Line::none && is_crease(surface_, sketch_, index);
        Rgba color = settings.style == Style::pixel ? ramp_color(dot, crease)
                                                    : free_color(dot, index, crease);
        if (dot.line == Line::hard && settings.outline_color)
            color = paint_.scheme.in_palette(*settings.outline_color);
        if (patch.cover.a != 0 && patch.cover.a != 255) {
            color = paint_.scheme.in_palette(from_unit(glm::mix(
                to_unit(color), to_unit(patch.cover), static_cast<float>(patch.cover.a) / 255)));
        }
        canvas_.image.cells[index] = color;
        const bool tidied =
            settings.style == Style::pixel && settings.dither == 0 && !dot.kept && !patch.glows;
        canvas_.roles.cells[index] = dot.line == Line::hard ? Role::line
                                     : tidied               ? Role::shade
                                                            : Role::fixed;
    }

    // Only the four sides count, so the line cuts corners and is never doubled.
    void outline_dot(int index) {
        const Dot& dot = sketch_.dots.cells[index];
        for (const int offset : {-stride_, -1, 1, stride_}) {
            if ((&dot)[offset].drawn) continue;
            const LookSettings& settings = paint_.look_of(dot.ballot).settings;
            const int target =
                settings.outline_place == OutlinePlace::inset ? index : index + offset;
            if (settings.outline == Outline::none || canvas_.roles.cells[target] == Role::outline)
                continue;
            canvas_.image.cells[target] =
                settings.outline_color
                    ? paint_.scheme.in_palette(*settings.outline_color)
                    : paint_.ink_of(dot.ballot)
                          .ramp.slots[is_pinhole(&dot + offset) && target != index ? deep_slot
                                                                                   : outline_slot];
            canvas_.roles.cells[target] = Role::outline;
            canvas_.outline.emplace_back(target, index);
        }
    }

    // Opens every other pixel of dithered glass, but for its edge.
    void open_glass(int index) {
        const Dot& dot = sketch_.dots.cells[index];
        const Look& look = paint_.look_of(dot.ballot);
        if (look.cover != Cover::glass || look.settings.glass != Glass::dither || dot.shines)
            return;
        if (!(&dot)[-1].drawn || !(&dot)[1].drawn || !(&dot)[-stride_].drawn ||
            !(&dot)[stride_].drawn)
            return;
        if (threshold_at(dot, index) > 0) canvas_.image.cells[index] = {};
    }

private:
    // A lone gap, as between leaves, would be a black speck.
    [[nodiscard]] bool is_pinhole(const Dot* gap) const {
        return gap[-1].drawn && gap[1].drawn && gap[-stride_].drawn && gap[stride_].drawn;
    }
    [[nodiscard]] float threshold_at(const Dot& dot, int index) const {
        const Rect& area = sketch_.dots.rect;
        return dither_threshold(
            glm::ivec2(area.left + index % stride_, area.top + index / stride_) -
            recall_.bones[surface_.patches[dot.patch].bone].anchor);
    }

    [[nodiscard]] Rgba ramp_color(const Dot& dot, bool crease) const {
        const Ramp& ramp = paint_.ink_of(dot.ballot).ramp;
        if (dot.line == Line::hard) return ramp.slots[line_slot];

        if (dot.line == Line::soft) return ramp.slots[deep_slot + dot.band];
        // A blade's edge catches the light along its top and left.
        const auto beyond = [&](int offset) {
            return !(&dot)[offset].drawn || form_of((&dot)[offset].ballot) != form_of(dot.ballot);
        };
        const bool keen = paint_.is_blade(dot.ballot) && !paint_.look_of(dot.ballot).flat() &&
                          ((beyond(-stride_) && !beyond(stride_)) ||
                           (beyond(-1) && !beyond(1) && !beyond(stride_)));
        return ramp
            .slots[dot.shines || keen ? ramp.glint_slot()
                                      : first_band_slot + dot.band + static_cast<int>(crease)];
    }

    // The order is shade, posterize, palette.
    [[nodiscard]] Rgba free_color(const Dot& dot, int index, bool crease) const {
        const LookSettings& settings = paint_.look_of(dot.ballot).settings;
        if (dot.line == Line::hard) return paint_.ink_of(dot.ballot).ramp.slots[line_slot];
        Rgba color =
            crease ? from_unit(glm::mix(to_unit(dot.color), glm::vec3(1), 0.3F)) : dot.color;
        if (dot.line == Line::soft) color = from_unit(to_unit(color) * 0.72F);
        if (settings.dither > 0 && settings.style != Style::toon) {
            const float levels = settings.posterize_levels > 1
                                     ? static_cast<float>(settings.posterize_levels - 1)
                                     : 5;
            const float step = settings.posterize_step > 0
                                   ? static_cast<float>(settings.posterize_step)
                                   : 1 / levels;
            color = from_unit(to_unit(color) + threshold_at(dot, index) * step *
                                                   static_cast<float>(settings.dither));
        }
        return paint_.scheme.in_palette(posterize(color, settings));
    }

    const Paintwork& paint_;
    const Surface& surface_;
    const Sketch& sketch_;
    const Recall& recall_;
    Canvas& canvas_;
    int stride_;
};

}  // namespace

void finish_sketch(const Paintwork& paint, const Surface& surface, const Sketch& sketch,
                   const Recall& recall, Canvas& canvas) {
    canvas.image.clear(sketch.dots.rect);
    canvas.roles.clear(sketch.dots.rect);
    canvas.outline.clear();
    Finisher finisher(paint, surface, sketch, recall, canvas);
    for (const int index : sketch.drawn) finisher.color_dot(index);
    for (const int index : sketch.drawn) finisher.outline_dot(index);
    clean_up(paint, sketch, canvas);
    if (std::ranges::any_of(
            paint.looks, [](const Look& look) { return look.settings.glass == Glass::dither; })) {
        for (const int index : sketch.drawn) finisher.open_glass(index);
    }
}

Grid<float> canvas_depths(const Sketch& sketch, const Canvas& canvas) {
    // A big pixel has one depth, so it is brought forward a little, or the floor that it stands
    // on would cut it in two. The line below a foot needs more.
    Grid<float> depths(canvas.image.rect);
    for (const int index : sketch.drawn)
        depths.cells[index] = sketch.dots.cells[index].depth + 1.5F;
    for (const auto& [index, beside] : canvas.outline)
        depths.cells[index] = sketch.dots.cells[beside].depth + 3.5F;
    return depths;
}

}  // namespace dotbake
