#include "bake/equipment.h"

#include <algorithm>
#include <iterator>

namespace dotbake {
namespace {

std::vector<int> without(const std::vector<int>& pieces, const std::vector<int>& unwanted) {
    std::vector<int> rest;
    std::ranges::set_difference(pieces, unwanted, std::back_inserter(rest));
    return rest;
}

template <typename Test>
void erase_where(Cel& cel, Test test) {
    for (int y = cel.rect.top; y < cel.rect.bottom; ++y) {
        for (int x = cel.rect.left; x < cel.rect.right; ++x) {
            if (test(x, y)) cel.at(x, y) = {};
        }
    }
}

// `own_cels` is how many of a frame's cels follow its silhouette. A shadow does not.
void keep_changes(const FrameCels& body, std::size_t own_cels, FrameCels& worn) {
    const Cel colors = worn[0];
    for (std::size_t i = 0; i < worn.size(); ++i) {
        const Cel& now = i < own_cels ? colors : worn[i];
        const Cel& before = body[i < own_cels ? 0 : i];
        erase_where(worn[i], [&](int x, int y) { return now.at_or(x, y) == before.at_or(x, y); });
        worn[i] = cropped(worn[i], opaque_bounds(worn[i]));
    }
}

}  // namespace

std::vector<FrameCels> draw_layers(Animator& animator, const Subject& subject, const Shoot& shoot) {
    std::vector<int> body_pieces = shoot.act.pieces;
    for (const PartGroup& item : subject.layers) body_pieces = without(body_pieces, item.pieces);
    std::vector<std::vector<FrameCels>> outfits(1 + subject.layers.size());
    parallel_for(static_cast<int>(outfits.size()), [&](int i) {
        std::vector<int> pieces =
            i == 0 ? std::vector<int>()
                   : shared_pieces(subject.layers[i - 1].pieces, shoot.act.pieces);
        pieces.insert(pieces.end(), body_pieces.begin(), body_pieces.end());
        std::ranges::sort(pieces);
        outfits[i] = animator.draw_strip(shoot, pieces);
    });
    if (subject.layers.empty()) return std::move(outfits[0]);

    const std::size_t own_cels = 1 + subject.maps.size();
    std::vector<FrameCels>& frames = outfits[0];
    for (std::size_t f = 0; f < frames.size(); ++f) {
        // Now and then an item takes a pixel off the body's edge. A layer cannot erase, so the body
        // gives that pixel up, and the other items put it back.
        for (const auto& outfit : std::span(outfits).subspan(1)) {
            for (Cel& cel : std::span(frames[f]).first(own_cels))
                erase_where(cel, [&](int x, int y) { return outfit[f][0].at_or(x, y).a == 0; });
        }
        for (auto& outfit : std::span(outfits).subspan(1)) {
            keep_changes(frames[f], own_cels, outfit[f]);
            std::ranges::move(outfit[f], std::back_inserter(frames[f]));
        }
    }
    return std::move(frames);
}

}  // namespace dotbake
