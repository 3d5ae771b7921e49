#include "paint/lines.h"

#include <algorithm>
#include <cmath>

namespace dotbake {
namespace {

// How much nearer the surface comes with one pixel's step along the screen's x or y.
float slope(const glm::vec3& normal, bool sideways, int direction) {
    const float toward = (sideways ? -normal.x : normal.y) * static_cast<float>(direction);
    return toward / std::max(normal.z, 0.2F);
}

// The step that earns a line. Foliage is all steps, so only its large ones count.
float least_step(const Paintwork& paint, const Look& near_look, const Dot& near, const Dot& far) {
    if (near_look.cover == Cover::cutout || near_look.soft_normals)
        return std::max(4.F, paint.figure_pixels / 5);
    const float usual = 1.1F + paint.figure_pixels / 48;
    const bool same_part = paint.mesh->pieces[piece_of(near.ballot)].node ==
                           paint.mesh->pieces[piece_of(far.ballot)].node;
    // A change of colour already shows the edge, and a line would only cost a pixel.
    const bool tells_itself =
        paint.scheme.contrast(base_of(near.ballot), base_of(far.ballot)) > 0.15F;
    return usual * (same_part ? 1 : 0.5F) * (tells_itself ? 1.8F : 1);
}

}  // namespace

void mark_inner_lines(const Paintwork& paint, const Surface& surface, const Sketch* before,
                      Sketch& sketch) {
    const int stride = sketch.dots.width();
    for (const int index : sketch.drawn) {
        Dot* const far = &sketch.dots.cells[index];
        for (const int offset : {-stride, -1, 1, stride}) {
            const Dot& near = far[offset];
            const float rise = near.depth - far->depth;
            if (!near.drawn() || rise < 0.5F) continue;
            const Look& look = paint.look_of(near.ballot);
            const Patch& behind = surface.patches[far->patch];
            if (look.settings.outline != Outline::full ||
                paint.look_of(far->ballot).settings.outline == Outline::none || far->kept ||
                behind.glows)
                continue;
            // A sliver would be all line, and would thicken the outline beside it.
            const Dot& beyond = far[-offset];
            if (!beyond.drawn() || beyond.depth - far->depth > 1.5F) continue;

            // A surface seen at a grazing angle climbs fast without any step.
            const bool sideways = std::abs(offset) == 1;
            const int direction = offset < 0 ? -1 : 1;
            const float climb = (slope(behind.normal, sideways, direction) +
                                 slope(surface.patches[near.patch].normal, sideways, direction)) /
                                2;
            const float step =
                rise -
                std::clamp(std::min(climb, 0.6F + 1.5F * (far->depth - beyond.depth)), 0.F, 5.F);
            const float inertia = far->source < 0                        ? 1
                                  : before->dots.cells[far->source].line ? 0.55F
                                                                         : 1.5F;
            far->line |= step > inertia * least_step(paint, look, near, *far);
        }
    }
}

bool is_crease(const Surface& surface, const Sketch& sketch, int index) {
    const Dot* const dot = &sketch.dots.cells[index];
    const Patch& here = surface.patches[dot->patch];
    const int stride = sketch.dots.width();
    return std::ranges::any_of(std::array{-stride, -1, 1, stride}, [&](int offset) {
        const Dot& other = dot[offset];
        if (!other.drawn() || piece_of(other.ballot) != piece_of(dot->ballot) ||
            std::abs(other.depth - dot->depth) > 2)
            return false;
        // The pixel on the ridge has a normal between the two faces, so the bend spans three.
        const Dot& opposite = dot[-offset];
        if (!opposite.drawn() || opposite.ballot != dot->ballot) return false;
        const Patch& there = surface.patches[other.patch];
        const glm::vec3& back = surface.patches[opposite.patch].normal;
        const int axis = std::abs(offset) == 1 ? 0 : 1;
        const float outward = (offset < 0) == (axis == 0) ? -1 : 1;
        const float bend = (there.normal[axis] - here.normal[axis]) * outward;
        const float bend_behind = (here.normal[axis] - back[axis]) * outward;
        const Dot& next = dot[2 * offset];
        const float bend_ahead =
            next.drawn() ? (surface.patches[next.patch].normal[axis] - there.normal[axis]) * outward
                         : 0;
        return here.light > there.light && bend > 0.3F && bend > bend_behind &&
               bend >= bend_ahead && bend + std::max(bend_behind, bend_ahead) > 0.6F;
    });
}

}  // namespace dotbake
