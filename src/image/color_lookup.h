// Finds the nearest of a few colours, quickly and from any thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "base/color.h"

namespace dotbake {

class ColorLookup {
public:
    ColorLookup() = default;

    // At most 256 choices. `emphasis` scales each axis before distances are taken.
    ColorLookup(std::vector<Oklab> choices, const Oklab& emphasis);

    [[nodiscard]] int nearest(Rgba color) const {
        const std::uint32_t key = color.r | color.g << 8 | color.b << 16;
        std::atomic<std::uint32_t>& slot = cache_[key * 0x9E3779B1U >> (32 - cache_bits)];
        std::uint32_t entry = slot.load(std::memory_order_relaxed);
        if (entry >> 8 != key) {
            entry = key << 8 | search(color);
            slot.store(entry, std::memory_order_relaxed);
        }
        return static_cast<int>(entry & 0xFF);
    }

private:
    static constexpr int cache_bits = 16;

    [[nodiscard]] std::uint32_t search(Rgba color) const;

    std::vector<Oklab> choices_;
    Oklab emphasis_{1};
    mutable std::vector<std::atomic<std::uint32_t>> cache_;  // A colour, then its answer.
};

}  // namespace dotbake
