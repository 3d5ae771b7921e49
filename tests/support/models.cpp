#include "support/models.h"

#include <cmath>

#include "base/exact_math.h"

namespace dotbake::test {

Geometry quad(glm::vec2 low, glm::vec2 high, float z) {
    return {{{low, z}, {high.x, low.y, z}, {high, z}, {low.x, high.y, z}},
            std::vector(4, glm::vec3(0, 0, 1)),
            {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
            {0, 1, 2, 0, 2, 3}};
}

Geometry box(const glm::vec3& low, const glm::vec3& high) {
    Geometry cube;
    const Geometry face = quad({-1, -1}, {1, 1}, 1);
    for (const int degrees : {0, 90, 180, 270})
        append(cube, transformed(face, rotation_about(1, degrees)));
    for (const int degrees : {90, 270}) append(cube, transformed(face, rotation_about(0, degrees)));
    for (glm::vec3& position : cube.positions)
        position = glm::mix(low, high, glm::greaterThan(position, glm::vec3(0)));
    return cube;
}

Geometry ball(const glm::vec3& center, float radius, int segments) {
    Geometry sphere;
    const int rings = segments / 2;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int segment = 0; segment <= segments; ++segment) {
            const double down = 180.0 * ring / rings;
            const double around = 360.0 * segment / segments;
            const glm::vec3 normal(sin_degrees(down) * sin_degrees(around), cos_degrees(down),
                                   sin_degrees(down) * cos_degrees(around));
            sphere.positions.push_back(center + normal * radius);
            sphere.normals.push_back(normal);
            sphere.uvs.emplace_back(around / 360, down / 180);
            if (ring == rings || segment == segments) continue;
            const std::uint32_t here = ring * (segments + 1) + segment;
            const std::uint32_t below = here + segments + 1;
            sphere.indices.insert(sphere.indices.end(),
                                  {here, below, below + 1, here, below + 1, here + 1});
        }
    }
    return sphere;
}

Geometry transformed(Geometry geometry, const glm::mat4& matrix) {
    for (glm::vec3& position : geometry.positions) position = matrix * glm::vec4(position, 1);
    for (glm::vec3& normal : geometry.normals) normal = glm::normalize(glm::mat3(matrix) * normal);
    return geometry;
}

void append(Geometry& geometry, const Geometry& more) {
    for (const std::uint32_t index : more.indices)
        geometry.indices.push_back(index + geometry.positions.size());
    geometry.positions.insert(geometry.positions.end(), more.positions.begin(),
                              more.positions.end());
    geometry.normals.insert(geometry.normals.end(), more.normals.begin(), more.normals.end());
    geometry.uvs.insert(geometry.uvs.end(), more.uvs.begin(), more.uvs.end());
}

Json matt(Rgba color) {
    // The sRGB curve from its specification, so that tests do not lean on the product's.
    const auto linear = [](int byte) {
        const double encoded = byte / 255.0;
        return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
    };
    return {
        {"pbrMetallicRoughness",
         {{"baseColorFactor", {linear(color.r), linear(color.g), linear(color.b), color.a / 255.0}},
          {"metallicFactor", 0}}}};
}

int add_part(GltfDocument& document, const std::string& name, const Geometry& geometry,
             const Json& material) {
    Json primitive;
    primitive["attributes"]["POSITION"] = document.add_accessor(geometry.positions);
    if (!geometry.normals.empty())
        primitive["attributes"]["NORMAL"] = document.add_accessor(geometry.normals);
    if (!geometry.uvs.empty())
        primitive["attributes"]["TEXCOORD_0"] = document.add_accessor(geometry.uvs);
    if (!geometry.indices.empty()) primitive["indices"] = document.add_accessor(geometry.indices);
    primitive["material"] = document.add("materials", material);
    const int mesh = document.add("meshes", {{"primitives", Json::array({primitive})}});
    return document.add("nodes", {{"name", name}, {"mesh", mesh}});
}

Json& primitive_of(GltfDocument& document, int node) {
    return document
        .json["meshes"][document.json["nodes"][node]["mesh"].get<int>()]["primitives"][0];
}

}  // namespace dotbake::test
