#include "paint/lines.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "paint/seams.h"

namespace dotbake {
namespace {

// Whether a small palette has given two dots much the same colour.
bool look_alike(const Paintwork& paint, const Dot& a, const Dot& b) {
    const auto color = [&](const Dot& dot) {
        return paint.ink_of(dot.ballot).ramp.slots[first_band_slot + dot.band];
    };
    const auto ramped = [&](const Dot& dot) {
        return paint.forms[form_of(dot.ballot)].pixel_style;
    };
    return paint.scheme.loses_colors && ramped(a) && ramped(b) &&
           channel_distance(color(a), color(b)) < 24;
}

// How far the surface steps toward the viewer from `far` to `near`, beyond what its slope explains.
// Without that, a surface seen at a grazing angle would be all lines.
float step_between(const Surface& surface, const Dot* far, int offset) {
    const auto climb = [&](const Dot& dot) {
        const glm::vec2& slope = surface.patches[dot.patch].slope;
        return (std::abs(offset) == 1 ? slope.x : slope.y) * (offset < 0 ? -1.F : 1.F);
    };
    // Any rounded form is steep at its own edge, so the near side's slope explains little.
    const Dot& near = far[offset];
    const bool same_form = form_of(near.ballot) == form_of(far->ballot);
    const float explained = std::max(std::min(1.4F * climb(*far), same_form ? 12.F : 2.F),
                                     std::min(climb(near), same_form ? 2.F : 0.7F));
    return near.depth - far->depth - std::max(explained, 0.F);
}

// Where two forms of like colour meet, the line goes on the one behind. Where they cut into each
// other neither is behind, so the smaller counts as lying on top, and the line does not dither.
Line line_between_forms(const Form& near, const Form& far, float step, Line was) {
    const Line line = near.node != far.node && (step > 1 || near.rigid) ? Line::hard : Line::soft;
    const float benefit_of_doubt = was >= line ? 1.1F : 0.7F;
    const bool smaller = std::pair(near.size_pixels, &near) < std::pair(far.size_pixels, &far);
    return near.size_pixels > 0 && step >= (smaller ? -benefit_of_doubt : 1.8F - benefit_of_doubt)
               ? line
               : Line::none;
}

Line line_beside(const Paintwork& paint, const Surface& surface, const Dot* far, int offset) {
    const Line was = far->line_before.value_or(Line::none);
    const Dot& near = far[offset];
    const Look& look = paint.look_of(near.ballot);
    if (look.settings.outline != Outline::full ||
        paint.look_of(far->ballot).settings.outline == Outline::none)
        return Line::none;
    if (far->kept || surface.patches[far->patch].glows || !far[-offset].drawn) return Line::none;

    const float step = step_between(surface, far, offset);
    // A line that was there needs less of a step, and one that was not needs more.
    const auto earns = [&](Line line, float real_steps) {
        const float inertia = !far->line_before ? 1 : was >= line ? 0.55F : 1.5F;
        return step > real_steps * (0.9F + paint.figure_pixels / 48) * inertia;
    };
    // Foliage is all steps, so only its large ones count.
    if (look.cover == Cover::cutout || look.soft_normals)
        return earns(Line::soft, 3) ? Line::soft : Line::none;
    // A change of colour already shows the edge, and a line would only cost a pixel.
    const bool unlike = paint.scheme.contrast(base_of(near.ballot), base_of(far->ballot)) > 0.15F;
    const bool blade = paint.is_blade(near.ballot) && form_of(near.ballot) != form_of(far->ballot);
    if (unlike && !look_alike(paint, near, *far) && !blade) {
        const bool room = !paint.is_skin(far->ballot) && far[-offset].ballot == far->ballot &&
                          far[-2 * offset].ballot == far->ballot;
        return room && earns(Line::hard, 2) ? Line::hard : Line::none;
    }
    // A nose is no reason for a line.
    const Patch& behind = surface.patches[far->patch];
    if (paint.is_skin(far->ballot) && behind.bone == surface.patches[near.patch].bone)
        return Line::none;
    if (form_of(near.ballot) == form_of(far->ballot)) {
        return earns(Line::hard, 1)       ? Line::hard
               : earns(Line::faint, 0.4F) ? Line::faint
                                          : Line::none;
    }
    if (earns(Line::hard, 1)) return Line::hard;
    return line_between_forms(paint.forms[form_of(near.ballot)], paint.forms[form_of(far->ballot)],
                              step, was);
}

// A contour that has begun is carried on to where it ends, as an artist closes a form.
void continue_lines(Sketch& sketch) {
    const std::vector<int>& faint = sketch.faint;
    const auto ring = ring_offsets(sketch.dots.width());
    const auto join = [&](int index) {
        Dot* const dot = &sketch.dots.cells[index];
        if (std::ranges::any_of(ring, [&](int offset) { return dot[offset].line == Line::hard; }))
            dot->line = Line::hard;
    };
    std::for_each(faint.begin(), faint.end(), join);
    std::for_each(faint.rbegin(), faint.rend(), join);
    for (const int index : faint) {
        if (sketch.dots.cells[index].line == Line::faint)
            sketch.dots.cells[index].line = Line::none;
    }
}

// Under a small palette two unlike colours may come out the same. The darker then gets an edge.
void separate_lost_colors(const Paintwork& paint, Sketch& sketch) {
    const int stride = sketch.dots.width();
    for (const int index : sketch.drawn) {
        Dot* const dot = &sketch.dots.cells[index];
        if (dot->line != Line::none || dot->kept ||
            paint.look_of(dot->ballot).settings.outline != Outline::full)
            continue;
        const auto tone = [&](const Dot& one) {
            return luma(paint.scheme.bases[base_of(one.ballot)].found);
        };
        for (const int offset : {-stride, -1, 1, stride}) {
            const Dot& other = dot[offset];
            if (!other.drawn || other.line != Line::none || tone(other) <= tone(*dot) ||
                !dot[-offset].drawn)
                continue;
            if (paint.scheme.contrast(base_of(other.ballot), base_of(dot->ballot)) > 0.15F &&
                look_alike(paint, other, *dot)) {
                dot->line = dot->band == 0 ? Line::hard : Line::soft;
            }
        }
    }
}

// One or two pixels make no line, only dirt.
void remove_specks(Sketch& sketch) {
    const int stride = sketch.dots.width();
    const auto lined_neighbours = [&](const Dot* dot, int& last) {
        int count = 0;
        for (const int offset : ring_offsets(stride)) {
            if (dot[offset].line == Line::none) continue;
            ++count;
            last = offset;
        }
        return count;
    };
    for (const int index : sketch.drawn) {
        Dot* const dot = &sketch.dots.cells[index];
        if (dot->line == Line::none) continue;
        int other = 0;
        int back = 0;
        const int count = lined_neighbours(dot, other);
        if (count == 0 || (count == 1 && lined_neighbours(dot + other, back) == 1))
            dot->line = dot[other].line = Line::none;
    }
}

}  // namespace

void mark_inner_lines(const Paintwork& paint, const Surface& surface, Sketch& sketch) {
    const int stride = sketch.dots.width();
    sketch.faint.clear();
    for (const int index : sketch.drawn) {
        Dot* const far = &sketch.dots.cells[index];

        // Few sides are candidates, and testing them all at once saves most of the branches.
        const std::array sides{-stride, -1, 1, stride};
        unsigned candidates = 0;
        for (int i = 0; i < 4; ++i) {
            const Dot& near = far[sides[i]];
            const auto same_form = static_cast<float>(form_of(near.ballot) == form_of(far->ballot));
            candidates |=
                (static_cast<unsigned>(near.drawn) &
                 static_cast<unsigned>(near.depth - far->depth >= 2.5F * same_form - 1.5F))
                << i;
        }
        for (; candidates != 0; candidates &= candidates - 1) {
            const int offset = sides[std::countr_zero(candidates)];
            const Dot& near = far[offset];
            // The other side has the line already.
            if (offset < 0 && near.line > Line::faint && near.depth - far->depth < 1.5F) continue;
            far->line = std::max(far->line, line_beside(paint, surface, far, offset));
        }
        if (far->line < Line::soft && !far->kept && is_seam(surface, far, stride))
            far->line = Line::soft;
        far->line_found = far->line;
        if (far->line == Line::faint) sketch.faint.push_back(index);
    }
    continue_lines(sketch);
    if (paint.scheme.loses_colors) separate_lost_colors(paint, sketch);
    remove_specks(sketch);
}

bool is_crease(const Surface& surface, const Sketch& sketch, int index) {
    const Dot* const dot = &sketch.dots.cells[index];
    const Patch& here = surface.patches[dot->patch];
    const int stride = sketch.dots.width();
    return std::ranges::any_of(std::array{-stride, -1, 1, stride}, [&](int offset) {
        const Dot& other = dot[offset];
        if (!other.drawn || form_of(other.ballot) != form_of(dot->ballot) ||
            std::abs(other.depth - dot->depth) > 2)
            return false;
        // The pixel on the ridge has a normal between the two faces, so the bend spans three.
        const Dot& opposite = dot[-offset];
        if (!opposite.drawn || opposite.ballot != dot->ballot) return false;
        const Patch& there = surface.patches[other.patch];
        const glm::vec3& back = surface.patches[opposite.patch].normal;
        const int axis = std::abs(offset) == 1 ? 0 : 1;
        const float outward = (offset < 0) == (axis == 0) ? -1 : 1;
        const float bend = (there.normal[axis] - here.normal[axis]) * outward;
        const float bend_behind = (here.normal[axis] - back[axis]) * outward;
        const Dot& next = dot[2 * offset];
        const float bend_ahead =
            next.drawn ? (surface.patches[next.patch].normal[axis] - there.normal[axis]) * outward
                       : 0;
        return here.light > there.light && bend > 0.3F && bend > bend_behind &&
               bend >= bend_ahead && bend + std::max(bend_behind, bend_ahead) > 0.6F;
    });
}

}  // namespace dotbake
