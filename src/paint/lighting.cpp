#include "paint/lighting.h"

#include <algorithm>
#include <cmath>

#include "paint/formulas.h"

namespace dotbake {
namespace {

// Where the shadow band ends and the top band begins, as dot(L, N). With the default light they
// leave upright faces toward the viewer in the base colour, and level ones in the light.
constexpr float shadow_edge = 0.16F;
constexpr float light_edge = 0.72F;

// The share of the light that reaches a point.
float exposure(const ShadowMap& shadows, const glm::vec3& point, const glm::vec3& normal) {
    // Stepping off the surface keeps it from shading itself.
    const glm::vec3 at =
        transform_point(shadows.from_screen,
                        point + normal * glm::vec3(1, -1, 1) * (1.5F / shadows.cells_per_pixel));
    float lit = 0;
    for (int i = 0; i < 4; ++i) {
        const float blocker =
            shadows.depths.at_or(round_to_int(at.x) - i % 2, round_to_int(at.y) - i / 2, -1e9F);
        lit += at.z + 1.5F >= blocker ? 0.25F : 0;
    }
    return lit;
}

float pixel_light(float facing, int bands) {
    if (bands <= 2) return 1 + (facing - 2 * shadow_edge) / (light_edge - shadow_edge);
    const float extra = 1 - 3 / static_cast<float>(bands);
    const float low = shadow_edge - 0.5F * extra;
    return 1 + (facing - low) / (light_edge + 0.22F * extra - low) * static_cast<float>(bands - 2);
}

bool on_rim(const Look& look, const Lighting& lighting, const glm::vec3& normal) {
    return look.settings.rim > 0 && normal.z < 0.8 * look.settings.rim &&
           glm::dot(glm::vec2(normal), glm::vec2(lighting.light)) < 0;
}

void light_pixel_style(const Paintwork& paint, const Look& look, const Lighting& lighting,
                       const SurfacePoint& point, float facing, Patch& patch) {
    const Ink& ink = paint.ink_of(patch.ballot);
    const int bands = ink.ramp.bands();
    const auto middle = static_cast<float>(base_band(bands));
    const bool flat = look.flat() || patch.glows;
    if (flat || paint.washes[point.triangle].mark) {
        patch.light = flat ? middle + 0.5F : 0;
        return;
    }
    patch.patterned = look.textures[color_map] && look.cover == Cover::opaque &&
                      look.settings.outline == Outline::full &&
                      !paint.washes[point.triangle].holds(patch.color) &&
                      !paint.is_skin(patch.ballot);
    // What the surface has of its own light and dark, beyond its base colour, counts as light.
    const auto base = static_cast<float>(luma(paint.scheme.bases[base_of(patch.ballot)].found));
    float lift = std::min(0.8F * (static_cast<float>(patch.luma) - base) / (base + 40), 0.2F);
    if (look.cover == Cover::cutout) lift *= 0.5F;
    // Light shines through leaves.
    if (look.soft_normals) lift += 0.2F;
    if (look.cover == Cover::cutout && !look.soft_normals && look.material.double_sided)
        facing = std::max(facing, -0.7F * facing);
    if (ink.steely && ink.gloss != 0) lift += 0.1F;
    if (paint.is_skin(patch.ballot) && facing < 0.4F) lift += 0.6F * (0.4F - facing);
    // A blade is drawn bright from any side, or it would vanish against armour.
    if (paint.is_blade(patch.ballot)) lift = 0.9F;
    patch.light = pixel_light(on_rim(look, lighting, patch.normal) ? 1 : facing + lift, bands);

    float gloss = ink.gloss.value_or(0);
    if (!ink.gloss) {
        const glm::vec2 finish = surface_finish(*paint.mesh, look, point);
        gloss = gloss_of(finish.x, finish.y, ink.steely);
    }

    if (gloss > 0 && facing > shadow_edge)
        patch.shine =
            2 - (1 - glm::dot(patch.normal, lighting.halfway)) / (0.09F * gloss * gloss + 0.005F);
}

// Carries a replaced base colour over to the true one, keeping its own light and dark.
Rgba recolored(Rgba color, const BaseColor& base) {
    if (base.drawn == base.found) return color;
    Rgba result = from_unit(to_unit(base.drawn) * (static_cast<float>(luma(color) + 8) /
                                                   static_cast<float>(luma(base.found) + 8)));
    result.a = color.a;
    return result;
}

void light_classic_style(const Look& look, const Lighting& lighting, float facing, Patch& patch) {
    const LookSettings& settings = look.settings;
    const bool flat = look.flat() || patch.glows;
    const float light = flat || on_rim(look, lighting, patch.normal) ? 1 : soft_light(facing);
    patch.light = light * static_cast<float>(settings.bands);
    if (flat || !look.matcap) return;
    const glm::vec3 texture = to_unit(patch.color);
    const glm::vec3 cap = matcap_at(*look.matcap, patch.normal);
    if (settings.style == Style::matcap) {
        const std::uint8_t alpha = patch.color.a;
        patch.color = from_unit(
            with_matcap(shade(settings.color ? to_unit(*settings.color) : texture, light, settings),
                        cap, texture, settings));
        patch.color.a = alpha;
    } else if (is_highlight(cap, settings)) {
        patch.cover = from_unit(with_matcap(texture, cap, texture, settings));
        patch.shine = 2;
    }
}

}  // namespace

Lighting::Lighting(const Stance& drawn, const glm::vec3& toward_light, float eye)
    // Leaning farther toward the light than a mirror would keeps the glint inside the lit band.
    : stance(&drawn),
      light(toward_light),
      halfway(unit_or(toward_light + glm::vec3(0, 0, 0.45F), toward_light)),
      eye_pixels(eye) {}

void light_patch(const Paintwork& paint, const Lighting& lighting, const SurfacePoint& point,
                 glm::ivec2 pixel, Patch& patch) {
    const Look& look = paint.look_of(patch.ballot);
    const float square = glm::dot(patch.normal, patch.normal);
    patch.normal = square > 1e-12F ? patch.normal * (1 / std::sqrt(square)) : glm::vec3(0, 0, 1);
    if (look.textures[normal_map]) {
        patch.normal = mapped_normal(*paint.mesh, look, point, patch.normal,
                                     glm::mat3(lighting.stance->bones[patch.bone].to_screen));
    }
    const std::optional<bool>& glow = paint.ink_of(patch.ballot).glow;
    patch.glows =
        glow ? *glow
             : look.material.emission != glm::vec3(0) && emits_light(*paint.mesh, look, point);

    float facing = glm::dot(patch.normal, lighting.light);
    if (lighting.shadows != nullptr) {
        facing =
            glm::mix(std::min(facing, -0.3F), facing,
                     exposure(*lighting.shadows, point_at(pixel, patch.depth, lighting.eye_pixels),
                              patch.normal));
    }
    if (look.settings.style == Style::pixel && look.settings.pixelate)
        return light_pixel_style(paint, look, lighting, point, facing, patch);
    if (!paint.details[point.triangle].varied)
        patch.color = surface_color(*paint.mesh, look, point);
    patch.color = recolored(patch.color, paint.scheme.bases[base_of(patch.ballot)]);
    light_classic_style(look, lighting, facing, patch);
}

Rgba classic_color(const Look& look, const Patch& patch, int band, bool shines) {
    if (look.settings.style != Style::toon)
        return {patch.color.r, patch.color.g, patch.color.b, 255};
    if (shines && patch.cover.a == 255) return patch.cover;
    return from_unit(
        shade(to_unit(patch.color), band_light(band, look.settings.bands), look.settings));
}

Rgba smooth_color(const Look& look, const Patch& patch) {
    const int bands = look.settings.bands;
    if (look.settings.style != Style::pixel)
        return classic_color(look, patch, std::clamp(floor_to_int(patch.light), 0, bands - 1),
                             patch.shine >= 1);
    return from_unit(shade(to_unit(patch.color),
                           std::min(1.F, 1.25F * patch.light / static_cast<float>(bands)),
                           look.settings));
}

}  // namespace dotbake
