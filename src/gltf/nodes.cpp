#include "gltf/nodes.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/names.h"
#include "scene/hierarchy.h"

namespace dotbake::gltf {
namespace {

glm::quat unit_rotation(const glm::vec4& xyzw, const Field& source) {
    const double length = glm::length(glm::dvec4(xyzw));
    if (length == 0) throw source.wrong("a rotation, which is never all zero");
    const glm::vec4 unit(glm::dvec4(xyzw) / length);
    return {unit.w, unit.x, unit.y, unit.z};
}

void read_transform(const Field& source, Node& node) {
    node.rest = {
        source["translation"].vector_or(glm::vec3(0)),
        unit_rotation(source["rotation"].vector_or(glm::vec4(0, 0, 0, 1)), source["rotation"]),
        source["scale"].vector_or(glm::vec3(1))};
    const Field numbers = source["matrix"];
    if (!numbers) return;
    if (numbers.size() != 16) throw numbers.wrong("a list of 16 numbers");
    glm::mat4 matrix(1);
    for (int i = 0; i < 16; ++i) {
        if (i % 4 != 3) matrix[i / 4][i % 4] = numbers.at(i).number_or(0);
    }
    if (matrix != glm::mat4(1)) node.matrix = matrix;
}

std::vector<glm::mat4> read_instances(const Field& attributes, Accessors& accessors) {
    std::vector<Transform> transforms;
    const auto apply = [&]<typename Value>(const char* name, Value, auto assign) {
        if (!attributes[name]) return;
        const Numbers numbers = accessors.read(attributes[name]);
        require_finite(numbers, Value::length(), attributes[name]);
        if (transforms.empty()) accessors.spend(numbers.count() * 26);
        if (transforms.empty()) transforms.resize(numbers.count());
        if (numbers.count() != transforms.size())
            throw damaged(attributes.path() + " differ in length");
        const auto values = numbers.as<Value>();
        for (std::size_t i = 0; i < values.size(); ++i) assign(transforms[i], values[i]);
    };
    apply("TRANSLATION", glm::vec3(), [](Transform& t, const glm::vec3& v) { t.translation = v; });
    apply("SCALE", glm::vec3(), [](Transform& t, const glm::vec3& v) { t.scale = v; });
    apply("ROTATION", glm::vec4(), [&](Transform& t, const glm::vec4& v) {
        t.rotation = unit_rotation(v, attributes["ROTATION"]);
    });
    std::vector<glm::mat4> matrices(transforms.size());
    std::ranges::transform(transforms, matrices.begin(), to_matrix);
    return matrices;
}

Skin read_skin(const Field& source, std::size_t nodes, Accessors& accessors) {
    Skin skin;
    for (const Field& joint : source["joints"].elements())
        skin.joints.push_back(joint.index_below(nodes));
    if (const Field index = source["inverseBindMatrices"]) {
        const Numbers numbers = accessors.read(index);
        require_finite(numbers, 16, index);
        if (numbers.count() < skin.joints.size())
            throw damaged(source.path() + " has fewer matrices than joints");
        skin.inverse_binds = numbers.as<glm::mat4>();
    }
    skin.inverse_binds.resize(skin.joints.size(), glm::mat4(1));
    for (glm::mat4& matrix : skin.inverse_binds) matrix = glm::mat4(glm::mat4x3(matrix));
    return skin;
}

void check_joints(const Model& model, const Node& node) {
    const auto joints = std::ssize(model.skins[node.skin].joints);
    for (const Primitive& primitive : model.shapes[node.shape].primitives) {
        for (const JointWeight& use : primitive.weights) {
            if (use.weight == 0 || use.joint < joints) continue;
            throw damaged(fmt::format("mesh \"{}\" uses joint {} but its skin has only {}",
                                      node.name, use.joint, joints));
        }
    }
}

void read_node(const Field& root, std::size_t index, Accessors& accessors, Model& model) {
    const Field source = root["nodes"].at(index);
    Node& node = model.nodes[index];
    read_transform(source, node);
    node.shape = source["mesh"].optional_index_below(model.shapes.size());
    node.skin = source["skin"].optional_index_below(model.skins.size());
    if (node.shape < 0) return;
    if (node.skin >= 0) check_joints(model, node);
    const Field weights =
        source["weights"] ? source["weights"] : root["meshes"].at(node.shape)["weights"];
    accessors.spend(model.shapes[node.shape].target_names.size());
    for (std::size_t i = 0; i < model.shapes[node.shape].target_names.size(); ++i) {
        node.morph_weights.push_back(weights.at(i).number_or(0));
    }
    node.instances =
        read_instances(source.extension("EXT_mesh_gpu_instancing")["attributes"], accessors);
}

void link_nodes(const Field& nodes, Model& model) {
    const auto count = static_cast<int>(model.nodes.size());
    std::vector<std::vector<int>> children(count);
    for (int parent = 0; parent < count; ++parent) {
        for (const Field& entry : nodes.at(parent)["children"].elements()) {
            const int child = entry.index_below(count);
            if (model.nodes[child].parent == parent) continue;
            if (model.nodes[child].parent >= 0)
                throw damaged(fmt::format("node \"{}\" has two parents", model.nodes[child].name));
            model.nodes[child].parent = parent;
            children[parent].push_back(child);
        }
    }
    std::vector<int> waiting;
    for (int index = count - 1; index >= 0; --index) {
        if (model.nodes[index].parent < 0) waiting.push_back(index);
    }
    while (!waiting.empty()) {
        const int index = waiting.back();
        waiting.pop_back();
        model.parents_first.push_back(index);
        waiting.insert(waiting.end(), children[index].rbegin(), children[index].rend());
    }
    if (model.parents_first.size() != model.nodes.size())
        throw damaged("a node is its own ancestor");
}

void read_scenes(const Field& root, Model& model) {
    for (const std::string& name : element_names(root["scenes"], "scene")) {
        Scene scene{.name = name};
        for (const Field& node : root["scenes"].at(model.scenes.size())["nodes"].elements()) {
            scene.roots.push_back(node.index_below(model.nodes.size()));
        }
        model.scenes.push_back(scene);
    }
    if (model.scenes.empty()) model.scenes.push_back({"scene_0", model.parents_first});
    model.default_scene = std::max(0, root["scene"].optional_index_below(model.scenes.size()));
}

// A node without a name takes that of its mesh.
std::vector<std::string> node_names(const Field& root) {
    std::vector<std::string> names;
    for (const Field& node : root["nodes"].elements()) {
        const int mesh = node["mesh"].optional_index_below(root["meshes"].size());
        const bool borrowed = node["name"].text().empty() && mesh >= 0;
        names.push_back((borrowed ? root["meshes"].at(mesh) : node)["name"].text());
    }
    complete_names(names, "node");
    return names;
}

}  // namespace

void read_nodes(const Field& root, Accessors& accessors, Model& model) {
    for (const std::string& name : node_names(root)) model.nodes.push_back({.name = name});
    for (const Field& skin : root["skins"].elements()) {
        model.skins.push_back(read_skin(skin, model.nodes.size(), accessors));
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) read_node(root, i, accessors, model);
    link_nodes(root["nodes"], model);
    read_scenes(root, model);
}

}  // namespace dotbake::gltf
