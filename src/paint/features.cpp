#include "paint/features.h"

#include <algorithm>

#include "paint/accents.h"
#include "scene/fragments.h"

namespace dotbake {
namespace {

constexpr int half = pixel_votes / 2;
constexpr float telling_contrast = 0.17F;

// Whether a pixel is the best one across something too thin to win a majority. `votes(offset)`
// counts that thing's samples in a nearby pixel.
template <typename Votes>
bool is_ridge(Votes votes, int across, int along, int least_line, int least_dot) {
    const int here = votes(0);
    const int before = votes(-across);
    const int after = votes(across);
    const int width = before + here + after;
    if (here <= before || here < after || width > 18) return false;
    if ((before > 0 && votes(-2 * across) > before) || (after > 0 && votes(2 * across) > after))
        return false;

    // The corner of something thick pokes into a pixel too, but nothing thin goes on from it.
    const int behind = votes(-along - across) + votes(-along) + votes(-along + across);
    const int ahead = votes(along - across) + votes(along) + votes(along + across);
    const auto thin = [&](int sum) { return sum >= least_line && sum <= 16; };
    if (width >= least_line && (thin(behind) || thin(ahead))) return true;
    return width + behind + ahead >= least_dot && std::max(behind, ahead) <= width;
}

template <typename Votes>
bool is_ridge(Votes votes, int stride, int least_line, int least_dot) {
    // A line is crossed the short way, or a shallow one would be two pixels thick in places.
    const int sideways = votes(-1) + votes(1);
    const int upright = votes(-stride) + votes(stride);
    return (upright <= sideways + 2 && is_ridge(votes, stride, 1, least_line, least_dot)) ||
           (sideways <= upright + 2 && is_ridge(votes, 1, stride, least_line, least_dot));
}

// A small mark that stands out from its ground, or a thin part in front of another.
void keep_detail(const Paintwork& paint, Surface& surface, int index) {
    Spot& spot = surface.spots.cells[index];
    const int stride = surface.spots.width();
    const auto patches = surface.patches_of(spot);
    for (std::size_t i = 1; i < patches.size() && patches[i].votes >= 3; ++i) {
        const int base = base_of(patches[i].ballot);
        const int form = form_of(patches[i].ballot);
        const auto of_base = [&](int offset) {
            return surface.votes_for((&spot)[offset], base_of, base);
        };
        const auto of_form = [&](int offset) {
            return surface.votes_for((&spot)[offset], form_of, form);
        };
        const float nearer = patches[i].depth - patches[0].depth;
        const bool in_front = form != form_of(patches[0].ballot) && nearer > 1;
        // What is glimpsed through a gap is no feature.
        const bool stands_out =
            nearer > -1.5F &&
            paint.scheme.contrast(base, base_of(patches[0].ballot)) > telling_contrast;
        const bool thin_part = in_front && is_ridge(of_form, stride, 3, 99);
        if (thin_part || (stands_out && is_ridge(of_base, stride, 7, 9))) {
            spot.chosen = static_cast<std::uint8_t>(i);
            spot.pick = thin_part ? Pick::kept : Pick::settled;
            return;
        }
    }
}

// Between two like colours of one form, the neighbours have a say, so that a mottled texture
// gathers into clusters.
void follow_neighbours(const Paintwork& paint, const Surface& surface, Spot& spot) {
    const auto patches = surface.patches_of(spot);
    const int winner = base_of(patches[0].ballot);
    const int rival = base_of(patches[1].ballot);
    if (form_of(patches[0].ballot) != form_of(patches[1].ballot) ||
        paint.scheme.contrast(winner, rival) > telling_contrast)
        return;
    int lead = 2 * (patches[0].votes - patches[1].votes);
    for (const int offset : ring_offsets(surface.spots.width())) {
        lead += (surface.votes_for((&spot)[offset], base_of, winner) -
                 surface.votes_for((&spot)[offset], base_of, rival)) /
                2;
    }
    if (lead < 0) spot.chosen = 1;
}

// The elbow of a one-pixel line can go, and the line stays joined by its corners.
bool is_elbow(const Spot* spot, int stride) {
    const auto drawn = [&](int offset) { return spot[offset].pick != Pick::none; };
    if (drawn(-1) == drawn(1) || drawn(-stride) == drawn(stride)) return false;
    return !drawn((drawn(1) ? -1 : 1) + (drawn(stride) ? -stride : stride));
}

}  // namespace

void pick_pixels(const Paintwork& paint, Surface& surface) {
    const int stride = surface.spots.width();
    const auto in_pixel_style = [&](const Spot& spot) {
        return paint.forms[form_of(surface.patches[spot.first].ballot)].pixel_style;
    };
    for (const int index : surface.covered) {
        Spot& spot = surface.spots.cells[index];
        if (spot.votes >= half) {
            spot.pick = Pick::majority;
            if (spot.patches == 1 || !in_pixel_style(spot)) continue;
            follow_neighbours(paint, surface, spot);
            // Foliage is all small marks, and keeping them would make it sparkle.
            if (paint.look_of(surface.patches[spot.first + 1].ballot).cover != Cover::cutout)
                keep_detail(paint, surface, index);
        } else if (in_pixel_style(spot) &&
                   is_ridge([&](int offset) { return int{(&spot)[offset].votes}; }, stride, 3, 8)) {
            spot.pick = Pick::kept;
        }
    }
    for (const int index : surface.covered) {
        Spot& spot = surface.spots.cells[index];
        if (spot.votes < half && spot.pick == Pick::kept && is_elbow(&spot, stride))
            spot.pick = Pick::none;
    }
    stamp_accents(paint, surface);
}

}  // namespace dotbake
