#include "image/color_lookup.h"

#include <algorithm>
#include <utility>

#include "image/reduce.h"

namespace dotbake {

ColorLookup::ColorLookup(std::vector<Oklab> choices, const Oklab& emphasis)
    : choices_(std::move(choices)), emphasis_(emphasis), cache_(std::size_t{1} << cache_bits) {
    cache_[0] = search({});  // An empty slot reads as black, and this is black's slot.
}

std::uint32_t ColorLookup::search(Rgba color) const {
    const Oklab wanted = to_oklab(color);
    const auto distance = [&](const Oklab& choice) {
        return squared_distance(wanted, choice, emphasis_);
    };
    return static_cast<std::uint32_t>(std::ranges::min_element(choices_, {}, distance) -
                                      choices_.begin());
}

}  // namespace dotbake
