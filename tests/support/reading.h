// For tests of what dotbake reads: documents written as JSON text, and checks on messages.
#pragma once

#include <string>
#include <vector>

#include "gltf/load.h"
#include "support/baking.h"
#include "support/catch.h"

// Checks that an expression throws an `Error` whose text holds `part`.
#define CHECK_REFUSED(expression, part) \
    CHECK_THAT(error_of([&] { static_cast<void>(expression); }), holds(part))

namespace dotbake::test {

using Names = std::vector<std::string>;

inline auto holds(const std::string& part) {
#if CATCH_VERSION_MAJOR >= 3
    return Catch::Matchers::ContainsSubstring(part);
#else
    return Catch::Matchers::Contains(part);
#endif
}

// Sets the value at a JSON pointer such as "/nodes/0/scale", from JSON text.
inline void put(GltfDocument& document, const std::string& pointer, const std::string& json) {
    document.json[Json::json_pointer(pointer)] = Json::parse(json);
}

// A red metre square called "square", with its bottom left corner at the origin. Accessors 0 to 3
// are its positions, normals, texture coordinates and indices.
inline GltfDocument square_document() {
    GltfDocument document;
    add_part(document, "square", quad({0, 0}, {1, 1}), matt(red));
    return document;
}

inline Model model_of(const GltfDocument& document, const std::string& file = "model.glb") {
    return parse_model(document.glb(), file);
}

inline Image front_of(const GltfDocument& document, const Options& options = {}) {
    return bake_model(document, front_view + bare + options).first_frame();
}

inline bool close_to(const glm::vec3& a, const glm::vec3& b) {
    return glm::distance(a, b) < 1e-3F;
}

}  // namespace dotbake::test
