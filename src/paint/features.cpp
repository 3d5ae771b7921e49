#include "paint/features.h"

#include <algorithm>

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

int votes_for_base(const Surface& surface, const Spot& spot, int base) {
    int votes = 0;
    for (const Patch& patch : surface.patches_of(spot))
        votes += base_of(patch.ballot) == base ? patch.votes : 0;
    return votes;
}

int votes_for_form(const Surface& surface, const Spot& spot, int form) {
    int votes = 0;
    for (const Patch& patch : surface.patches_of(spot))
        votes += form_of(patch.ballot) == form ? patch.votes : 0;
    return votes;
}

// A dark colour that covers little of the model: eyes, a mouth, buttons.
bool is_dark_accent(const Paintwork& paint, int base, int ground) {
    const BaseColor& accent = paint.scheme.bases[base];
    return accent.share < 0.03F && luma(accent.found) + 60 < luma(paint.scheme.bases[ground].found);
}

template <typename Votes>
bool is_small(Votes votes, int stride) {
    int sum = 0;
    for (const int row : {-stride, 0, stride}) sum += votes(row - 1) + votes(row) + votes(row + 1);
    return sum >= half && sum <= 2 * pixel_votes + half;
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
            return votes_for_base(surface, (&spot)[offset], base);
        };
        const auto of_form = [&](int offset) {
            return votes_for_form(surface, (&spot)[offset], form);
        };
        const float nearer = patches[i].depth - patches[0].depth;
        const bool in_front = form != form_of(patches[0].ballot) && nearer > 1;
        // What is glimpsed through a gap is no feature.
        const bool stands_out =
            nearer > -1.5F &&
            paint.scheme.contrast(base, base_of(patches[0].ballot)) > telling_contrast;
        if ((in_front && is_ridge(of_form, stride, 3, 99)) ||
            (stands_out && is_ridge(of_base, stride, 8, 8)) ||
            (stands_out && patches[i].votes >= 4 &&
             is_dark_accent(paint, base, base_of(patches[0].ballot)) &&
             is_small(of_base, stride))) {
            spot.chosen = static_cast<std::uint8_t>(i);
            spot.pick = Pick::kept;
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
        lead += (votes_for_base(surface, (&spot)[offset], winner) -
                 votes_for_base(surface, (&spot)[offset], rival)) /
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

// A pixel that hangs from one side of something thick.
bool is_spur(const Spot* spot, int stride) {
    int sides = 0;
    int root = 0;
    for (const int offset : {-1, 1, -stride, stride}) {
        if (spot[offset].pick == Pick::none) continue;
        ++sides;
        root = offset;
    }
    if (sides != 1 || spot->votes > 13) return false;
    const int beside = std::abs(root) == 1 ? stride : 1;
    const auto drawn = [&](int offset) { return spot[offset].pick != Pick::none; };
    return drawn(root - beside) && drawn(root + beside) && !drawn(-root - beside) &&
           !drawn(-root + beside);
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
        if (spot.votes == pixel_votes || spot.pick == Pick::none || !in_pixel_style(spot)) continue;
        if (spot.votes < half ? is_elbow(&spot, stride) : is_spur(&spot, stride))
            spot.pick = Pick::none;
    }
}

}  // namespace dotbake
