#include "bake/softening.h"

#include <map>

#include "base/exact_math.h"
#include "recipe/values.h"
#include "scene/hierarchy.h"
#include "scene/soft_normals.h"

namespace dotbake {
namespace {

// From the space of a node's vertices to the world, at rest.
glm::mat4x3 part_to_world(const Model& model, const std::vector<glm::mat4>& rest, int index) {
    const Node& node = model.nodes[index];
    if (node.skin < 0 || model.skins[node.skin].joints.empty()) return {rest[index]};
    const Skin& skin = model.skins[node.skin];
    return {rest[skin.joints[0]] * skin.inverse_binds[0]};
}

Softening read_softening(const Model& model, const std::vector<glm::mat4>& rest, int node,
                         const LookSettings& settings) {
    using Target = Softening::Target;
    const auto blend = static_cast<float>(settings.normals_blend);
    const glm::mat4x3 to_world = part_to_world(model, rest, node);
    // Normals go to the world by the inverse transpose, so they come back by the transpose.
    if (settings.normals == Normals::up)
        return {Target::up, glm::vec3(0, 1, 0) * glm::mat3(to_world), blend};

    const std::vector<Word>& center = settings.normals_center;
    std::optional<glm::vec3> point = as_point(center);
    if (!point) {
        if (center.size() != 1) {
            throw Error(center.empty() ? "" : center[0].place,
                        "the centre of soft normals is neither a name nor a point",
                        "Write clumps, bounds, origin, a node's name, or three numbers.");
        }
        if (center[0].text == "clumps") return {Target::clumps, {}, blend};
        if (center[0].text == "bounds") return {Target::bounds, {}, blend};
        if (center[0].text == "origin") return {Target::point, glm::vec3(0), blend};
        point = rest[find_matches(center[0], names_of(model.nodes), model.place, "node")[0]][3];
    }
    return {Target::point, transform_point(inverted(to_world).value_or(glm::mat4x3(1)), *point),
            blend};
}

std::string settings_key(const LookSettings& settings) {
    std::string key = std::to_string(static_cast<int>(settings.normals)) + " " +
                      std::to_string(round_to_int(settings.normals_blend * 1e6));
    for (const Word& word : settings.normals_center) key += " " + word.text;
    return key;
}

}  // namespace

void soften_pieces(const Model& model, std::span<const Look> looks,
                   std::span<PieceRequest> pieces) {
    // Leaves and blossoms of one node share a centre, though their materials differ.
    std::map<std::pair<int, std::string>, std::vector<PieceRequest*>> parts;
    for (PieceRequest& piece : pieces) {
        if (looks[piece.look].soft_normals)
            parts[{piece.node, settings_key(looks[piece.look].settings)}].push_back(&piece);
    }
    if (parts.empty()) return;
    const std::vector<glm::mat4> rest = world_matrices(model, rest_transforms(model));
    for (const auto& [key, part] : parts) {
        std::vector<const Primitive*> primitives;
        for (const PieceRequest* piece : part) primitives.push_back(piece->primitive);
        auto normals = soft_normals(
            primitives, read_softening(model, rest, key.first, looks[part[0]->look].settings));
        for (std::size_t i = 0; i < part.size(); ++i) part[i]->normals = std::move(normals[i]);
    }
}

}  // namespace dotbake
