#include "paint/vote.h"

#include <algorithm>
#include <array>

namespace dotbake {
namespace {

struct Count {
    int ballot;
    int votes;
    int lead;  // The fragment with the most votes, which stands for them all.
    int lead_votes;
    Rgba color;
    glm::vec4 sums;  // Of the normals, and of luma.
};

SurfacePoint point_of(const Paintwork& paint, const Fragments& fragments, int i) {
    const int triangle = fragments.triangle[i];
    return {triangle,
            {fragments.weights[0][i], fragments.weights[1][i]},
            paint.details[triangle].texture_level};
}

class Ballots {
public:
    void add(const Paintwork& paint, const Fragments& fragments, int i) {
        const int triangle = fragments.triangle[i];
        Coat coat = paint.coats[triangle];
        if (paint.details[triangle].varied) {
            coat.color = surface_color(*paint.mesh, paint.look_of(coat.ballot),
                                       point_of(paint, fragments, i));
            coat.ballot = ballot_for(form_of(coat.ballot), paint.base_at(triangle, coat.color));
        }
        const int votes = fragments.votes[i];
        const glm::vec4 sums = glm::vec4(fragments.normal[0][i], fragments.normal[1][i],
                                         fragments.normal[2][i], luma(coat.color)) *
                               static_cast<float>(votes);
        total_ += votes;
        for (int k = 0; k < size_; ++k) {
            Count& count = counts_[k];
            if (count.ballot != coat.ballot) continue;
            count.votes += votes;
            count.sums += sums;
            if (votes > count.lead_votes)
                count = {count.ballot, count.votes, i, votes, coat.color, count.sums};
            return;
        }
        counts_[size_++] = {coat.ballot, votes, i, votes, coat.color, sums};
    }

    // The winner, and up to two others with enough votes to matter. Ties go to the nearer.
    std::span<const Count> leaders(const Fragments& fragments) {
        const int most = std::min(size_, 3);
        for (int place = 0; place < most; ++place) {
            for (int k = place + 1; k < size_; ++k) {
                const int ahead = counts_[k].votes - counts_[place].votes;
                if (ahead > 0 || (ahead == 0 && fragments.depth[counts_[k].lead] >
                                                    fragments.depth[counts_[place].lead]))
                    std::swap(counts_[k], counts_[place]);
            }
            if (place > 0 && counts_[place].votes < 2) return std::span(counts_).first(place);
        }
        return std::span(counts_).first(most);
    }

    [[nodiscard]] int total() const { return total_; }
    void clear() { size_ = total_ = 0; }

private:
    std::array<Count, pixel_votes> counts_{};
    int size_ = 0;
    int total_ = 0;
};

Spot copy_spot(const Surface& from, Spot spot, Surface& to) {
    const auto patches = from.patches_of(spot);
    spot.first = static_cast<int>(to.patches.size());
    to.patches.insert(to.patches.end(), patches.begin(), patches.end());
    return spot;
}

void list_covered(Surface& surface) {
    surface.covered.clear();
    for (int i = 0; i < std::ssize(surface.spots.cells); ++i) {
        if (surface.spots.cells[i].votes > 0) surface.covered.push_back(i);
    }
}

}  // namespace

void reset_surface(Surface& surface, const Rect& pixels) {
    surface.spots.clear(grown(pixels, surface_border));
    surface.patches.clear();
    surface.covered.clear();
}

void count_votes(const Paintwork& paint, const Lighting& lighting, const Fragments& fragments,
                 Surface& surface) {
    const Rect pixels = grown(surface.spots.rect, -surface_border);
    Ballots ballots;
    int y = fragments.rect.top;
    int row_start = 0;
    for (int i = 0; i < fragments.count;) {
        const int pixel = fragments.pixel[i];
        ballots.clear();
        for (; i < fragments.count && fragments.pixel[i] == pixel; ++i)
            ballots.add(paint, fragments, i);
        for (; pixel >= row_start + fragments.rect.width(); ++y)
            row_start += fragments.rect.width();
        const int x = fragments.rect.left + pixel - row_start;
        if (!pixels.contains(x, y)) continue;

        const auto leaders = ballots.leaders(fragments);
        surface.covered.push_back(surface.spots.rect.index(x, y));
        surface.spots.at(x, y) = {static_cast<int>(surface.patches.size()),
                                  static_cast<std::uint8_t>(leaders.size()),
                                  static_cast<std::uint8_t>(ballots.total())};
        for (const Count& count : leaders) {
            const SurfacePoint point = point_of(paint, fragments, count.lead);
            Patch& patch = surface.patches.emplace_back();
            patch.ballot = count.ballot;
            patch.bone = paint.coats[point.triangle].bone;
            patch.depth = fragments.depth[count.lead];
            patch.slope = {fragments.slope[0][count.lead], fragments.slope[1][count.lead]};
            patch.normal = count.sums;
            patch.luma = static_cast<std::uint8_t>(count.sums.w / static_cast<float>(count.votes));
            patch.color = count.color;
            patch.votes = static_cast<std::uint8_t>(count.votes);
            light_patch(paint, lighting, point, {x, y}, patch);
        }
    }
}

void join_surfaces(std::span<Surface> tiles, Surface& surface) {
    std::size_t patches = 0;
    for (const Surface& tile : tiles) patches += tile.patches.size();
    surface.patches.reserve(patches + patches / 8);
    for (Surface& tile : tiles) {
        const Rect& area = tile.spots.rect;
        for (const int index : tile.covered) {
            surface.spots.at(area.left + index % area.width(), area.top + index / area.width()) =
                copy_spot(tile, tile.spots.cells[index], surface);
        }
        tile = {};
    }
    list_covered(surface);
}

void glaze(const Surface& glass, Surface& surface) {
    for (const int index : glass.covered) {
        const Spot& pane = glass.spots.cells[index];
        Spot& spot = surface.spots.cells[index];
        if (2 * spot.votes < pixel_votes) {
            if (pane.votes > spot.votes) spot = copy_spot(glass, pane, surface);
            continue;
        }
        const Patch& front = glass.patches[pane.first];
        for (Patch& patch : std::span(surface.patches).subspan(spot.first, spot.patches)) {
            if (2 * pane.votes < pixel_votes || front.depth < patch.depth - 0.25F) continue;
            // A glint on the glass hides what is behind it. Otherwise both always show.
            if (front.shine >= 1) {
                const std::uint8_t votes = patch.votes;
                patch = front;
                patch.votes = votes;
            } else {
                patch.cover = front.color;
                patch.cover.a = std::clamp<std::uint8_t>(front.color.a, 80, 200);
            }
        }
    }
    list_covered(surface);
}

}  // namespace dotbake
