#include "paint/lines.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace dotbake {
namespace {

// How much nearer the surface comes with one pixel's step along the screen's x or y.
float slope(const glm::vec3& normal, bool sideways, int direction) {
    const float toward = (sideways ? -normal.x : normal.y) * static_cast<float>(direction);
    return toward / std::max(normal.z, 0.2F);
}

// How far the surface steps toward the viewer from `far` to `near`, beyond what its slope explains.
// Without that, a surface seen at a grazing angle would be all lines.
float step_between(const Surface& surface, const Dot* far, int offset) {
    const bool sideways = std::abs(offset) == 1;
    const int direction = offset < 0 ? -1 : 1;
    const Dot& near = far[offset];
    const float climb = (slope(surface.patches[far->patch].normal, sideways, direction) +
                         slope(surface.patches[near.patch].normal, sideways, direction)) /
                        2;
    const float climb_so_far = far->depth - far[-offset].depth;
    return near.depth - far->depth -
           std::clamp(std::min(climb, 0.6F + 1.5F * climb_so_far), 0.F, 5.F);
}

// Where two forms of like colour meet, the line goes on the one behind. Where they cut into each
// other neither is behind, so the smaller counts as lying on top, and the line does not dither.
Line line_between_forms(const Form& near, const Form& far, float step, Line was) {
    const float benefit_of_doubt = was == Line::none ? 0.7F : 1.1F;
    const bool smaller = std::pair(near.size_pixels, &near) < std::pair(far.size_pixels, &far);
    if (near.size_pixels == 0 || step < (smaller ? -benefit_of_doubt : 1.8F - benefit_of_doubt))
        return Line::none;
    const bool bold = near.node != far.node && (step > 1 || near.rigid);
    return bold ? Line::hard : Line::soft;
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
    const float inertia = !far->line_before ? 1 : was != Line::none ? 0.55F : 1.5F;
    const float real_step = (1.2F + paint.figure_pixels / 40) * inertia;
    // Foliage is all steps, so only its large ones count.
    if (look.cover == Cover::cutout || look.soft_normals)
        return step > 3 * real_step ? Line::soft : Line::none;
    // A change of colour already shows the edge, and a line would only cost a pixel.
    if (paint.scheme.contrast(base_of(near.ballot), base_of(far->ballot)) > 0.15F) {
        const bool room = !paint.is_skin(far->ballot) && far[-offset].ballot == far->ballot &&
                          far[-2 * offset].ballot == far->ballot;
        return room && step > 2 * real_step ? Line::hard : Line::none;
    }
    // A nose is no reason for a line.
    const Patch& behind = surface.patches[far->patch];
    if (paint.is_skin(far->ballot) && behind.bone == surface.patches[near.patch].bone)
        return Line::none;
    if (form_of(near.ballot) == form_of(far->ballot)) {
        // Where a surface turns away, its depth means little.
        return step > (behind.normal.z < 0.3F ? 2.5F : 1) * real_step ? Line::hard : Line::none;
    }
    if (step > real_step) return Line::hard;
    return line_between_forms(paint.forms[form_of(near.ballot)], paint.forms[form_of(far->ballot)],
                              step, was);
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
    for (const int index : sketch.drawn) {
        Dot* const far = &sketch.dots.cells[index];

        // Few sides are candidates, and testing them all at once saves most of the branches.
        const std::array sides{-stride, -1, 1, stride};
        unsigned candidates = 0;
        for (int i = 0; i < 4; ++i) {
            const Dot& near = far[sides[i]];
            const auto same_form = static_cast<float>(form_of(near.ballot) == form_of(far->ballot));
            candidates |= (static_cast<unsigned>(near.drawn) &
                           static_cast<unsigned>(near.depth - far->depth >= 3 * same_form - 1.5F))
                          << i;
        }
        for (; candidates != 0; candidates &= candidates - 1) {
            const int offset = sides[std::countr_zero(candidates)];
            const Dot& near = far[offset];
            // The other side has the line already.
            if (offset < 0 && near.line != Line::none && near.depth - far->depth < 1.5F) continue;
            far->line = std::max(far->line, line_beside(paint, surface, far, offset));
        }
    }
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
