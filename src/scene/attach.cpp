#include "scene/attach.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "scene/hierarchy.h"

namespace dotbake {
namespace {

template <typename T>
void move_into(std::vector<T>& from, std::vector<T>& to) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

template <typename T>
void renumber(int& index, const std::vector<T>& before) {
    if (index >= 0) index += static_cast<int>(before.size());
}

glm::mat4 undo_scale(const Model& model, int joint) {
    const glm::vec3 scale =
        glm::abs(to_transform(world_matrices(model, rest_transforms(model))[joint]).scale);
    return to_matrix({.scale = 1.F / glm::max(scale, 1e-12F)});
}

}  // namespace

void attach(Model item, const std::string& name, int joint, const glm::mat4& placement,
            Model& model) {
    const auto holder = static_cast<int>(model.nodes.size());
    const glm::mat4 matrix = undo_scale(model, joint) * placement * item.placement;
    model.nodes.push_back({.name = name, .parent = joint, .matrix = matrix});
    model.parents_first.push_back(holder);

    const std::vector<bool> in_scene =
        with_descendants(item, item.scenes[item.default_scene].roots);
    for (std::size_t i = 0; i < item.nodes.size(); ++i) {
        Node& node = item.nodes[i];
        if (!in_scene[i]) node.shape = -1;
        renumber(node.parent, model.nodes);
        renumber(node.shape, model.shapes);
        renumber(node.skin, model.skins);
        if (node.parent < 0) node.parent = holder;
    }
    for (int& node : item.parents_first) renumber(node, model.nodes);
    for (Skin& skin : item.skins) {
        for (int& node : skin.joints) renumber(node, model.nodes);
    }
    for (Shape& shape : item.shapes) {
        for (Primitive& primitive : shape.primitives) {
            renumber(primitive.material, model.materials);
            primitive.variant_materials.clear();
        }
    }
    for (Material& material : item.materials) {
        for (TextureUse& map : material.maps) renumber(map.image, model.images);
    }
    move_into(item.nodes, model.nodes);
    move_into(item.parents_first, model.parents_first);
    move_into(item.skins, model.skins);
    move_into(item.shapes, model.shapes);
    move_into(item.materials, model.materials);
    move_into(item.images, model.images);
    move_into(item.files, model.files);
    make_names_distinct(model.nodes);
    make_names_distinct(model.materials);
}

}  // namespace dotbake
