#include "paint/formulas.h"

#include <algorithm>

#include "image/texture.h"

namespace dotbake {

glm::vec3 shade(const glm::vec3& color, float light, const LookSettings& settings) {
    return glm::mix(color * static_cast<float>(settings.shadow), color, light);
}

float band_light(int band, int bands) {
    return bands == 1 ? 1 : static_cast<float>(band) / static_cast<float>(bands - 1);
}

glm::vec3 matcap_at(const Image& matcap, const glm::vec3& normal) {
    return blend_encoded(matcap, {Wrap::clamp, Wrap::clamp},
                         glm::vec2(normal.x, -normal.y) * 0.5F + 0.5F);
}

bool is_highlight(const glm::vec3& cap, const LookSettings& settings) {
    return std::max({cap.r, cap.g, cap.b}) >= static_cast<float>(settings.matcap_threshold);
}

glm::vec3 with_matcap(const glm::vec3& shaded, const glm::vec3& cap, const glm::vec3& texture,
                      const LookSettings& settings) {
    return glm::mix(texture, is_highlight(cap, settings) ? cap : shaded,
                    static_cast<float>(settings.matcap_blend));
}

Rgba posterize(Rgba color, const LookSettings& settings) {
    const int steps = settings.posterize_levels - 1;
    const double step = settings.posterize_step * 255;
    if (steps < 1 && step < 1) return color;
    for (std::uint8_t* channel : {&color.r, &color.g, &color.b}) {
        // The nudge keeps an exact multiple of the step from falling to the one below.
        *channel = static_cast<std::uint8_t>(
            steps >= 1 ? round_to_int(round_to_int(*channel * steps / 255.0) * 255.0 / steps)
                       : round_to_int(floor_to_int(*channel / step + 1e-9) * step));
    }
    return color;
}

}  // namespace dotbake
