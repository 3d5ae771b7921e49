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
                   0.42F * hue_shift * depth, 0.062F * hue_shift * depth);
}

Rgba lighter(const Oklab& base, float lightness, float height, float hue_shift) {
    return shifted(base, lightness, 1 - 0.08F * height * height, warm,
                   (base.y > 0.12F ? 0.12F : 0.3F) * hue_shift * height,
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

struct Claim {
    Oklab color;
    float share;
    std::size_t entry;
};

class Fitter {
public:
    Fitter(const Palette& palette, bool foreign) : palette_(palette) {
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
            lift_ = 0.22F;
        }
        low_ = std::max(colors_[darkest_].x, low_);
        high_ = std::min(std::ranges::max(colors_, {}, lightness).x, high_);
    }

    // Two base colours that differ pay for sharing an entry, or for two that look the same.
    std::size_t choose_base(const Ramp& ramp) {
        const Oklab wanted = spread_out(to_oklab(ramp.slots[ramp.base_slot()]));
        // The fewer the entries, the farther a colour may have to go to stay apart.
        const float spacing =
            (high_ - low_) / static_cast<float>(std::max<std::size_t>(colors_.size(), 4) - 1);
        const float worth_of_distinction = std::max(0.014F, 0.7F * spacing * spacing);
        const std::size_t best = cheapest([&](std::size_t i) {
            const bool takes_outline =
                i == darkest_ && wanted.x > low_ + (ramp.share < 0.03F ? 0.26F : 0.12F);
            return distance(wanted, i) + std::max(takes_outline ? 0.016F + worth_of_distinction : 0,
                                                  clash(wanted, i, worth_of_distinction));
        });
        if (ramp.share > 0) claims_.push_back({wanted, ramp.share, best});
        return best;
    }

    void fit_shades(Ramp& ramp, std::size_t base_entry) {
        std::vector<Oklab> wanted;
        for (const Rgba slot : ramp.slots) wanted.push_back(spread_out(to_oklab(slot)));
        std::vector<std::size_t> chosen(wanted.size());
        const int base = ramp.base_slot();
        chosen[base] = base_entry;
        // A large surface needs its shades more than a small one.
        const float need = 0.55F + 1.1F * std::sqrt(ramp.share);
        for (int slot = base + 1; slot < std::ssize(wanted); ++slot)
            chosen[slot] = choose_beside(wanted[slot], wanted[slot - 1], chosen[slot - 1],
                                         slot == ramp.glint_slot() ? 0.5F : 0.7F * need, false);
        for (int slot = base - 1; slot >= deep_slot; --slot) {
            chosen[slot] = choose_beside(wanted[slot], wanted[slot + 1], chosen[slot + 1],
                                         slot == deep_slot ? 0.3F : need, true);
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
        const Oklab& entry = colors_[i];
        const float chroma = glm::length(glm::vec2(wanted.y, wanted.z));
        if (chroma < 0.04F) return squared_distance(wanted, entry, emphasis_);
        // A colour that turns grey has lost much, and one that turns more vivid little.
        const float kept = (wanted.y * entry.y + wanted.z * entry.z) / (chroma * chroma);
        const float allowance = 1 + std::min(0.6F, 10 * (chroma - 0.04F)) * std::max(kept - 1, 0.F);
        const bool grey = glm::length(glm::vec2(entry.y, entry.z)) < 0.025F;
        return squared_distance(wanted * Oklab(1, allowance, allowance), entry, emphasis_) +
               emphasis_.y *
                   (0.008F * std::clamp(1 - 2 * kept, 0.F, 1.F) + (grey ? 0.08F * chroma : 0));
    }

    // The price of an entry that is already the base of an unlike colour.
    [[nodiscard]] float clash(const Oklab& wanted, std::size_t i, float most) const {
        float price = 0;
        for (const Claim& claim : claims_) {
            if (squared_distance(colors_[claim.entry], colors_[i]) > 0.06F * 0.06F) continue;
            price = std::max(
                price, std::min(0.5F * squared_distance(wanted, claim.color, {1, 2, 2}), most) *
                           std::min(1.F, 25 * claim.share));
        }
        return price;
    }

    template <typename Cost>
    [[nodiscard]] std::size_t cheapest(Cost cost) const {
        std::size_t best = 0;
        for (std::size_t i = 1; i < colors_.size(); ++i) {
            if (cost(i) < cost(best)) best = i;
        }
        return best;
    }

    // The next shade must go the right way. It repeats its neighbour only if nothing else is near.
    [[nodiscard]] std::size_t choose_beside(const Oklab& wanted, const Oklab& neighbour_wanted,
                                            std::size_t neighbour, float urge,
                                            bool avoid_outline) const {
        const Oklab step = wanted - neighbour_wanted;
        if (std::abs(step.x) < 0.01F) return neighbour;
        const std::size_t nearest =
            cheapest([&](std::size_t i) { return squared_distance(wanted, colors_[i]); });
        if (nearest != neighbour && squared_distance(wanted, colors_[nearest]) < 0.01F * 0.01F)
            return nearest;
        // Halfway between the shade as designed and the same step from the neighbour as it came
        // out.
        const Oklab aim = glm::mix(wanted, colors_[neighbour] + step, 0.5F);
        return cheapest([&](std::size_t i) {
            if (i == neighbour) return distance(aim, i) + urge * 0.03F;
            if ((colors_[i].x - colors_[neighbour].x) * (step.x < 0 ? -1.F : 1.F) < 0.02F)
                return std::numeric_limits<float>::max();
            // Among a few colours, a shade may not borrow the one that tells another surface.
            const bool few = emphasis_.y > 1 && colors_.size() < 12;
            const float borrowed = few ? 3 * clash({colors_[i].x, aim.y, aim.z}, i, 0.02F) : 0;
            return distance(aim, i) + borrowed + (avoid_outline && i == darkest_ ? 0.02F : 0);
        });
    }

    static constexpr float usual_low = 0.2F;
    static constexpr float usual_high = 0.95F;

    const Palette& palette_;
    std::vector<Oklab> colors_;
    std::vector<Claim> claims_;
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
    std::vector<std::size_t> bases(ordered.size());
    for (std::size_t i = 0; i < ordered.size(); ++i) bases[i] = fitter.choose_base(*ordered[i]);
    for (std::size_t i = 0; i < ordered.size(); ++i) fitter.fit_shades(*ordered[i], bases[i]);
}

}  // namespace dotbake
