#include "image/reduce.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace dotbake {
namespace {

void absorb(WeightedColor& into, const WeightedColor& other) {
    into.weight += other.weight;
    into.color += (other.color - into.color) * (other.weight / into.weight);
}

// Pools colours on ever coarser grids, until pairing them all is cheap.
void thin_out(std::vector<WeightedColor>& colors, std::size_t most) {
    for (float cell = 0.004F; colors.size() > most; cell *= 1.5F) {
        std::map<std::array<int, 3>, WeightedColor> cells;
        for (const WeightedColor& one : colors) {
            const glm::ivec3 at((one.color + 1.F) / cell);
            absorb(cells[{at.x, at.y, at.z}], one);
        }
        colors.clear();
        for (const auto& entry : cells) colors.push_back(entry.second);
    }
}

// Merges the cheapest pair again and again, for as long as `go_on(cost)` says so.
template <typename Cost, typename GoOn>
void merge_pairs(std::vector<WeightedColor>& colors, Cost cost, GoOn go_on) {
    struct Partner {
        float cost = std::numeric_limits<float>::max();
        std::size_t index = 0;
    };
    std::vector<Partner> partners(colors.size());
    const auto find_partner = [&](std::size_t i) {
        partners[i] = {};
        for (std::size_t j = 0; j < colors.size(); ++j) {
            const float price = cost(colors[i], colors[j]);
            if (j != i && price < partners[i].cost) partners[i] = {price, j};
        }
    };
    for (std::size_t i = 0; i < colors.size(); ++i) find_partner(i);
    while (colors.size() > 1) {
        const auto best = std::ranges::min_element(partners, {}, &Partner::cost);
        if (!go_on(best->cost)) return;
        const auto [kept, gone] =
            std::minmax({static_cast<std::size_t>(best - partners.begin()), best->index});
        absorb(colors[kept], colors[gone]);
        colors[gone] = colors.back();
        partners[gone] = partners.back();
        colors.pop_back();
        partners.pop_back();
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const std::size_t partner = partners[i].index;
            if (partner == colors.size()) partners[i].index = gone;
            if (i == kept || partner == kept || partner == gone) find_partner(i);
        }
    }
}

}  // namespace

std::vector<WeightedColor> reduce_colors(std::vector<WeightedColor> colors,
                                         const Reduction& reduction) {
    std::erase_if(colors, [](const WeightedColor& one) { return !(one.weight > 0); });
    thin_out(colors, std::max(192, 3 * reduction.most));
    const auto apart = [&](const WeightedColor& a, const WeightedColor& b) {
        return squared_distance(a.color, b.color, reduction.emphasis);
    };
    // Ward's cost, but with the root of the weights, so that an eye can hold its own against a
    // cloak.
    const auto loss = [&](const WeightedColor& a, const WeightedColor& b) {
        return apart(a, b) * std::sqrt(a.weight * b.weight / (a.weight + b.weight));
    };
    merge_pairs(colors, loss, [&](float) { return std::ssize(colors) > reduction.most; });
    merge_pairs(colors, apart,
                [&](float cost) { return cost < reduction.least_apart * reduction.least_apart; });

    float total = 0;
    for (const WeightedColor& one : colors) total += one.weight;
    for (WeightedColor& one : colors) one.weight /= total;
    std::ranges::stable_sort(colors, std::greater(), &WeightedColor::weight);
    return colors;
}

}  // namespace dotbake
