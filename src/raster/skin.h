// Morphs and skins vertices straight to the screen.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/box.h"
#include "scene/mesh.h"

namespace dotbake {

// A normal is three signed 10-bit numbers: x right, y up and z toward the viewer.
constexpr int normal_bits = 10;
constexpr int normal_mask = (1 << normal_bits) - 1;
constexpr float normal_one = normal_mask >> 1;

std::int32_t pack_normal(const glm::vec3& normal);
glm::vec3 unpack_normal(std::int32_t packed);

// A bone's place, in the form that the kernel multiplies by.
struct BoneRows {
    glm::mat4x3 position;
    glm::mat3 normal;
    glm::vec3 shift;
};

struct Skinned {
    std::array<std::vector<std::int32_t>, 3> grid;  // In grid units and depth units.
    std::array<std::vector<float>, 3> exact;        // In pixels, without the shifts.
    std::vector<std::int32_t> normals;
    std::vector<BoneRows> rows;
};

enum class SkinOutput { none, grid, exact };

// Skins the listed pieces and returns their bounds in pixels, which are infinite if any vertex
// is not a finite number.
Box skin(const Mesh& mesh, std::span<const int> pieces, const Stance& stance, int units_per_pixel,
         SkinOutput output, Skinned& out);

// The bounds alone.
Box measure(const Mesh& mesh, std::span<const int> pieces, const Stance& stance);

}  // namespace dotbake
