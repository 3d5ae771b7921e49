#include "paint/sketch.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "paint/lighting.h"
#include "paint/lines.h"
#include "paint/spurs.h"

namespace dotbake {
namespace {

// What counts as fair support for the choice of the frame before.
constexpr int least_votes_to_stay = 3;
constexpr int least_votes_to_stay_drawn = 5;
constexpr int most_votes_to_stay_empty = 11;
constexpr float band_margin = 0.42F;
constexpr float shine_margin = 0.6F;
constexpr int color_margin = 10;
constexpr float depth_margin_pixels = 2.5F;

class Sketcher {
public:
    Sketcher(const Paintwork& paint, const Surface& surface, const Recall& recall)
        : paint_(paint), surface_(surface), recall_(recall) {}

    void draw(const Spot& spot, glm::ivec2 pixel, Dot& dot) const {
        const auto patches = surface_.patches_of(spot);
        int chosen = spot.chosen;
        Past past = look_back(patches[chosen], pixel);
        if (!is_drawn(spot, past)) return;
        // Where the winner is new to this place, the one that held it may stay.
        for (int i = 0; !past.same_ballot && spot.pick < Pick::settled && i < spot.patches &&
                        patches[i].votes >= least_votes_to_stay;
             ++i) {
            if (i == spot.chosen) continue;
            if (const Past other = look_back(patches[i], pixel); other.same_ballot) {
                chosen = i;
                past = other;
            }
        }
        const Patch& patch = patches[chosen];
        dot.drawn = true;
        dot.patch = spot.first + chosen;
        dot.ballot = patch.ballot;
        dot.depth = patch.depth;
        dot.kept = spot.pick == Pick::kept;
        if (past.same_surface) dot.line_before = past.dot->line_found;
        shade(patch, pixel, past.same_ballot ? past.dot : nullptr, dot);
    }

private:
    struct Past {
        const Dot* dot = nullptr;
        bool empty = false;
        bool same_surface = false;
        bool same_ballot = false;
    };

    [[nodiscard, gnu::always_inline]] Past look_back(const Patch& patch, glm::ivec2 pixel) const {
        const Motion& motion = recall_.bones[patch.bone];
        if (recall_.before == nullptr || !motion.known) return {};
        const float eye = recall_.eye_pixels;
        glm::vec3 at = transform_point(motion.back, point_at(pixel, patch.depth, eye));
        if (eye > 0) at = {glm::vec2(at) / std::max(1 - at.z / eye, 0.01F), at.z};
        if (!(std::abs(at.x) + std::abs(at.y) < 1e6F)) return {};

        const Grid<Dot>& dots = recall_.before->dots;
        const int x = floor_to_int(at.x);
        const int y = floor_to_int(at.y);
        if (!dots.rect.contains(x, y)) return {};
        const Dot& was = dots.at(x, y);
        const bool same_surface = was.drawn && form_of(was.ballot) == form_of(patch.ballot) &&
                                  std::abs(was.depth - at.z) < depth_margin_pixels;
        return {&was, !was.drawn, same_surface, same_surface && was.ballot == patch.ballot};
    }

    // Only the edge of something thick may linger. A thin line would break or double.
    [[nodiscard]] bool is_drawn(const Spot& spot, const Past& past) const {
        const bool picked = spot.pick != Pick::none;
        const bool wavers = picked ? spot.pick == Pick::majority && past.empty &&
                                         spot.votes <= most_votes_to_stay_empty
                                   : past.same_surface && spot.votes >= least_votes_to_stay_drawn;
        if (!wavers) return picked;
        const int stride = surface_.spots.width();
        int solid = 0;
        int sides = 0;
        for (const int offset : {-1, 1, -stride, stride}) {
            solid += static_cast<int>((&spot)[offset].votes >= 14);
            sides += static_cast<int>((&spot)[offset].pick != Pick::none);
        }
        // Neither may it leave a spur or a notch.
        const bool lingers = solid > 0 && (picked ? sides <= 2 : sides >= 2);
        return picked != lingers;
    }

    void shade(const Patch& patch, glm::ivec2 pixel, const Dot* was, Dot& dot) const {
        const Look& look = paint_.look_of(patch.ballot);
        const bool ramped = look.settings.style == Style::pixel;
        const int bands = ramped ? paint_.ink_of(patch.ballot).ramp.bands() : look.settings.bands;
        float light = patch.light;
        if (look.settings.dither > 0 && !look.flat() && !patch.glows) {
            light += 0.9F * static_cast<float>(look.settings.dither) *
                     dither_threshold(pixel - recall_.bones[patch.bone].anchor);
        }
        light = std::clamp(light, 0.F, static_cast<float>(bands) - 0.01F);
        const bool band_stays =
            was != nullptr &&
            std::abs(light - 0.5F - static_cast<float>(was->band)) <= 0.5F + band_margin;
        dot.band = band_stays ? was->band : static_cast<std::uint8_t>(light);
        dot.shines = patch.shine >= (was == nullptr ? 1
                                     : was->shines  ? 1 - shine_margin
                                                    : 1 + shine_margin);
        if (ramped) return;
        dot.color = classic_color(look, patch, dot.band, dot.shines);
        if (was != nullptr && channel_distance(was->color, dot.color) <= color_margin)
            dot.color = was->color;
    }

    const Paintwork& paint_;
    const Surface& surface_;
    const Recall& recall_;
};

}  // namespace

float dither_threshold(glm::ivec2 pixel) {
    constexpr std::array<int, 16> bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    return (static_cast<float>(bayer[(pixel.y & 3) * 4 + (pixel.x & 3)]) - 7.5F) / 16;
}

void find_motion(const Mesh& mesh, const Stance& now, const Stance* before, bool snapped,
                 Recall& recall) {
    recall.bones.resize(now.bones.size());
    for (std::size_t i = 0; i < now.bones.size(); ++i) {
        const BonePlace& place = now.bones[i];
        Motion& motion = recall.bones[i];
        const glm::vec2 center = glm::clamp(
            glm::vec2(transform_point(place.to_screen, mesh.bones[i].extent.center)), -1e6F, 1e6F);
        motion = {.anchor = snapped ? glm::ivec2(place.shift)
                                    : glm::ivec2(floor_to_int(center.x), floor_to_int(center.y))};
        if (before == nullptr) continue;
        const BonePlace& was = before->bones[i];
        if (was.to_screen != place.to_screen) {
            const auto to_bone = inverted(place.to_screen);
            motion.known = to_bone.has_value();
            if (to_bone) motion.back = compose(was.to_screen, *to_bone);
        }
        motion.back[3] += was.shift_pixels() - glm::mat3(motion.back) * place.shift_pixels();
    }
}

void draw_sketch(const Paintwork& paint, const Surface& surface, const Recall& recall,
                 Sketch& sketch) {
    const Rect& area = surface.spots.rect;
    sketch.dots.clear(area);
    sketch.drawn.clear();
    const Sketcher sketcher(paint, surface, recall);
    int y = area.top;
    int row_start = 0;
    for (const int index : surface.covered) {
        for (; index >= row_start + area.width(); ++y) row_start += area.width();
        sketcher.draw(surface.spots.cells[index], {area.left + index - row_start, y},
                      sketch.dots.cells[index]);
        if (sketch.dots.cells[index].drawn) sketch.drawn.push_back(index);
    }
    trim_spurs(paint, sketch);
    mark_inner_lines(paint, surface, sketch);
}

}  // namespace dotbake
