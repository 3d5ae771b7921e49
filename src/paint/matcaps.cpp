#include "paint/matcaps.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace dotbake {
namespace {

// 1 where the normal points along `toward`, falling to 0 where their dot product is `edge`.
float spot(const glm::vec3& normal, const glm::vec3& toward, float edge) {
    return glm::smoothstep(edge, 1.F, glm::dot(normal, glm::normalize(toward)));
}

constexpr glm::vec3 key_light(-0.36F, 0.44F, 0.82F);

glm::vec3 gloss(const glm::vec3& n) {
    return glm::vec3(0.2F + 0.3F * spot(n, key_light, 0) + 0.9F * spot(n, key_light, 0.92F));
}

glm::vec3 metal(const glm::vec3& n) {
    const float horizon = 1 - glm::smoothstep(0.F, 0.25F, std::abs(n.y + 0.3F * n.x - 0.25F));
    return glm::vec3(0.25F, 0.28F, 0.34F) + 0.62F * horizon +
           0.8F * spot(n, {-0.4F, 0.7F, 0.6F}, 0.94F);
}

glm::vec3 rim(const glm::vec3& n) {
    return glm::vec3(0.12F) + glm::vec3(0.8F, 0.9F, 1) * (1 - glm::smoothstep(0.3F, 0.8F, n.z));
}

glm::vec3 clay(const glm::vec3& n) {
    return glm::vec3(1, 0.9F, 0.78F) * (0.3F + 0.58F * spot(n, key_light, 0.2F));
}

struct BuiltIn {
    std::string_view name;
    glm::vec3 (*color)(const glm::vec3& normal);
};

constexpr std::array<BuiltIn, 4> built_ins{
    {{"gloss", gloss}, {"metal", metal}, {"rim", rim}, {"clay", clay}}};

}  // namespace

std::optional<Image> built_in_matcap(std::string_view name) {
    const auto* const found = std::ranges::find(built_ins, name, &BuiltIn::name);
    if (found == built_ins.end()) return {};
    constexpr int side = 128;
    Image image({0, 0, side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec2 flat =
                (glm::vec2(x, y) + 0.5F) * glm::vec2(2.F / side, -2.F / side) + glm::vec2(-1, 1);
            const glm::vec3 normal(flat, std::sqrt(std::max(0.F, 1 - glm::dot(flat, flat))));
            image.at(x, y) = from_unit(found->color(glm::normalize(normal)));
        }
    }
    return image;
}

std::vector<std::string> built_in_matcap_names() {
    std::vector<std::string> names(built_ins.size());
    std::ranges::transform(built_ins, names.begin(), &BuiltIn::name);
    return names;
}

}  // namespace dotbake
