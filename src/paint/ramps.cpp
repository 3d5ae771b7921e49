#include "paint/ramps.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/exact_math.h"
#include "image/reduce.h"

namespace dotbake {
namespace {

// Directions in OKLab's colour plane.
constexpr glm::vec2 cool(0.26F, -0.97F);
constexpr glm::vec2 warm(-0.1F, 0.99F);

// Turns the hue toward `pull` without greying it, and tints greys, which have no hue to turn.
Rgba shifted(const Oklab& base, float lightness, float chroma_scale, const glm::vec2& pull,
             float turn, float tint) {
    const glm::vec2 ab(base.y, base.z);
    const float chroma = glm::length(ab);
    const glm::vec2 hue = chroma > 1e-4F ? ab / chroma : pull;
    const glm::vec2 sideways(-hue.y, hue.x);
    // Yellows darken through orange, not through green.
    const float lean =
        glm::dot(sideways, pull) - (pull.y < 0 && hue.y > 0 && hue.x > -0.45F ? 0.6F : 0);
    const glm::vec2 turned =
        glm::normalize(hue + sideways * (std::clamp(2 * lean, -1.F, 1.F) * turn));
    const float greyness = std::max(0.F, 1 - chroma / 0.06F);
    return from_oklab(
        {lightness, turned * (chroma * chroma_scale) + pull * (tint * (0.25F + 0.75F * greyness))});
}

// `depth` is 1 at the darkest band.
Rgba darker(const Oklab& base, float lightness, float depth, float hue_shift) {
    const float kept = lightness / std::max(base.x, 0.01F);
    const float paleness = std::clamp((base.x - 0.65F) * 4, 0.F, 1.F);
    return shifted(base, lightness, glm::mix(std::sqrt(kept), 1.15F, paleness), cool,
                   0.42F * hue_shift * depth, 0.045F * hue_shift * depth);
}

Rgba lighter(const Oklab& base, float lightness, float height, float hue_shift) {
    return shifted(base, lightness, 1 - 0.08F * height * height, warm, 0.3F * hue_shift * height,
                   0.016F * hue_shift * std::min(height, 1.F));
}

Ramp around_bands(const std::vector<Rgba>& bands, float hue_shift) {
    const Oklab darkest = to_oklab(bands.front());
    const Oklab lightest = to_oklab(bands.back());
    Ramp ramp{.slots = {outline_shade(bands.front(), hue_shift),
                        darker(darkest, std::min(darkest.x * 0.62F, 0.4F), 0.8F, hue_shift),
                        darker(darkest, darkest.x * 0.78F, 0.5F, hue_shift)}};
    ramp.slots.insert(ramp.slots.end(), bands.begin(), bands.end());
    ramp.slots.push_back(lighter(
        lightest,
        lightest.x + std::max(0.08F, (1 - lightest.x) * 0.8F) * std::min(1.F, lightest.x * 1.5F),
        2.4F, hue_shift));
    return ramp;
}

class Fitter {
public:
    Fitter(const Palette& palette, bool foreign) : palette_(palette), base_users_(palette.size()) {
        for (const Rgba color : palette) colors_.push_back(to_oklab(color));
        darkest_ = std::ranges::min_element(colors_, {}, lightness) - colors_.begin();
        if (!foreign) return;
        // A palette of one hue, such as four greens, can show only tone.
        glm::vec2 mean(0);
        for (const Oklab& color : colors_)
            mean += glm::vec2(color.y, color.z) / static_cast<float>(colors_.size());
        float spread = 0;
        for (const Oklab& color : colors_)
            spread = std::max(spread, glm::distance(mean, glm::vec2(color.y, color.z)));
        if (spread < 0.085F) {
            emphasis_ = {1, 0.15F, 0.15F};
            lift_ = 0.5F;
        }
        low_ = std::max(colors_[darkest_].x, low_);
        high_ = std::min(std::ranges::max(colors_, {}, lightness).x, high_);
    }

    void fit(Ramp& ramp) {
        std::vector<Oklab> wanted;
        for (const Rgba slot : ramp.slots) wanted.push_back(spread_out(to_oklab(slot)));
        std::vector<std::size_t> chosen(wanted.size());
        const int base = ramp.base_slot();
        chosen[base] = choose_base(wanted[base], ramp.share);
        for (int slot = base + 1; slot < std::ssize(wanted); ++slot)
            chosen[slot] = choose_beside(wanted[slot], wanted[slot - 1], chosen[slot - 1],
                                         slot == ramp.glint_slot() ? 0.5F : 0.6F, false);
        for (int slot = base - 1; slot >= deep_slot; --slot) {
            chosen[slot] = choose_beside(wanted[slot], wanted[slot + 1], chosen[slot + 1],
                                         slot == deep_slot ? 0.3F : 1, true);
        }
        chosen[line_slot] = choose_beside(wanted[line_slot], wanted[first_band_slot],
                                          chosen[first_band_slot], 4, false);
        chosen[outline_slot] = cheapest([&](std::size_t i) {
            return distance(wanted[outline_slot], i) +
                   (colors_[i].x >= colors_[chosen[first_band_slot]].x && i != darkest_ ? 1.F : 0);
        });
        for (std::size_t slot = 0; slot < wanted.size(); ++slot) {
            const bool as_given = ramp.fixed && std::ranges::count(palette_, ramp.slots[slot]) > 0;
            if (!as_given) ramp.slots[slot] = palette_[chosen[slot]];
        }
    }

private:
    static float lightness(const Oklab& color) { return color.x; }

    [[nodiscard]] Oklab spread_out(const Oklab& color) const {
        const float tone = (color.x - usual_low) / (usual_high - usual_low);
        return {low_ + (tone + lift_ * tone * (1 - tone)) * (high_ - low_), color.y, color.z};
    }

    [[nodiscard]] float distance(const Oklab& wanted, std::size_t i) const {
        return squared_distance(wanted, colors_[i], emphasis_);
    }

    template <typename Cost>
    [[nodiscard]] std::size_t cheapest(Cost cost) const {
        std::size_t best = 0;
        for (std::size_t i = 1; i < colors_.size(); ++i) {
            if (cost(i) < cost(best)) best = i;
        }
        return best;
    }

    // Two base colours that differ pay for sharing an entry, and any pays for the outline's.
    std::size_t choose_base(const Oklab& wanted, float share) {
        const std::size_t best = cheapest([&](std::size_t i) {
            float clash = i == darkest_ && wanted.x > low_ + 0.12F ? 0.02F : 0;
            for (const WeightedColor& user : base_users_[i]) {
                clash =
                    std::max(clash, std::min(0.5F * squared_distance(wanted, user.color), 0.012F) *
                                        std::min(1.F, 20 * user.weight));
            }
            return distance(wanted, i) + clash;
        });
        base_users_[best].push_back({wanted, share});
        return best;
    }

    // The next shade must go the right way. It repeats its neighbour only if nothing else is near.
    [[nodiscard]] std::size_t choose_beside(const Oklab& wanted, const Oklab& neighbour_wanted,
                                            std::size_t neighbour, float urge,
                                            bool avoid_outline) const {
        const Oklab step = wanted - neighbour_wanted;
        if (std::abs(step.x) < 0.01F) return neighbour;
        // Halfway between the shade as designed and the same step from the neighbour as it came
        // out.
        const Oklab aim = glm::mix(wanted, colors_[neighbour] + step, 0.5F);
        return cheapest([&](std::size_t i) {
            if (i == neighbour) return distance(aim, i) + urge * 0.03F;
            if ((colors_[i].x - colors_[neighbour].x) * (step.x < 0 ? -1.F : 1.F) < 0.02F)
                return std::numeric_limits<float>::max();
            // A shade may be too light or too dark, but not of another colour.
            const glm::vec2 stray(colors_[i].y - aim.y, colors_[i].z - aim.z);
            return distance(aim, i) + glm::dot(stray, stray) * emphasis_.y +
                   (avoid_outline && i == darkest_ ? 0.02F : 0);
        });
    }

    static constexpr float usual_low = 0.2F;
    static constexpr float usual_high = 0.95F;

    const Palette& palette_;
    std::vector<Oklab> colors_;
    std::vector<std::vector<WeightedColor>> base_users_;
    std::size_t darkest_ = 0;
    Oklab emphasis_{1, 1.6F, 1.6F};
    float lift_ = 0;  // Brightens middle tones, so that they keep room below for a shadow.
    float low_ = usual_low;
    float high_ = usual_high;
};

}  // namespace

Rgba outline_shade(Rgba color, float hue_shift) {
    const Oklab base = to_oklab(color);
    return shifted(base, std::min(0.24F, 0.14F + base.x * 0.2F), 0.35F, cool, 0.8F * hue_shift,
                   0.05F * hue_shift);
}

Ramp make_ramp(Rgba base, const LookSettings& settings, bool metal) {
    const auto hue_shift = static_cast<float>(settings.hue_shift);
    if (!settings.ramp.empty()) {
        Ramp ramp = around_bands(settings.ramp, hue_shift);
        ramp.slots[line_slot] = ramp.slots[deep_slot] = settings.ramp.front();
        ramp.slots.back() = settings.ramp.back();
        ramp.fixed = true;
        return ramp;
    }
    const Oklab color = to_oklab(base);
    // Lightness is the cube root of light.
    const float drop =
        std::min(color.x, 0.6F + 0.25F * color.x * (1 - static_cast<float>(settings.shadow))) *
        (1 - static_cast<float>(exact_root(settings.shadow, 3)));
    const float strength = std::min(1.F, 2 * (1 - static_cast<float>(settings.shadow)));
    const float rise = std::min(metal ? 0.16F : 0.1F, (1 - color.x) * 0.55F) * strength;
    const int middle = base_band(settings.bands);
    std::vector<Rgba> bands(settings.bands, base);
    for (int band = 0; band < middle; ++band) {
        const float depth = static_cast<float>(middle - band) / static_cast<float>(middle);
        if (drop > 0)
            bands[band] = darker(color, color.x - drop * depth, depth * strength, hue_shift);
    }
    for (int band = middle + 1; band < settings.bands; ++band) {
        const float height =
            static_cast<float>(band - middle) / static_cast<float>(settings.bands - 1 - middle);
        if (rise > 0)
            bands[band] = lighter(color, color.x + rise * height, height * strength, hue_shift);
    }
    return around_bands(bands, hue_shift);
}

void fit_ramps(std::span<Ramp* const> ramps, const Palette& palette, bool foreign) {
    // The colours that cover most get the first choice.
    std::vector<Ramp*> ordered(ramps.begin(), ramps.end());
    std::ranges::stable_sort(ordered, std::greater(), &Ramp::share);
    Fitter fitter(palette, foreign);
    for (Ramp* ramp : ordered) fitter.fit(*ramp);
}

}  // namespace dotbake
