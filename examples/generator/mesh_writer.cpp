#include "mesh_writer.h"

#include "image/png.h"

namespace dotbake {
namespace {

using Json = nlohmann::json;

constexpr int unsigned_short = 5123;
constexpr int nearest = 9728;

template <typename Value>
int add_attribute(GltfDocument& document, const Mesh& mesh, Value Vertex::*member) {
    std::vector<Value> values;
    values.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) values.push_back(vertex.*member);
    return document.add_accessor(values);
}

}  // namespace

int add_material(GltfDocument& document, const Finish& finish) {
    const glm::vec3 color = to_linear(finish.color);
    Json surface{{"baseColorFactor", {color.r, color.g, color.b, 1}},
                 {"roughnessFactor", finish.roughness},
                 {"metallicFactor", finish.metallic}};
    if (finish.texture != nullptr) {
        surface["baseColorTexture"]["index"] =
            document.add_texture(encode_png(*finish.texture, {}), {{"magFilter", nearest}});
    }
    return document.add("materials", {{"name", finish.name}, {"pbrMetallicRoughness", surface}});
}

Json add_primitive(GltfDocument& document, const Mesh& mesh, int material) {
    Mesh metric = mesh;
    for (Vertex& vertex : metric.vertices) vertex.position *= meters_per_dot;

    Json attributes;
    attributes["POSITION"] = add_attribute(document, metric, &Vertex::position);
    attributes["NORMAL"] = add_attribute(document, mesh, &Vertex::normal);
    if (document.json["materials"][material]["pbrMetallicRoughness"].contains("baseColorTexture")) {
        attributes["TEXCOORD_0"] = add_attribute(document, mesh, &Vertex::uv);
    }
    if (mesh.vertices.front().weights != glm::vec4(0)) {
        attributes["JOINTS_0"] = add_attribute(document, mesh, &Vertex::joints);
        attributes["WEIGHTS_0"] = add_attribute(document, mesh, &Vertex::weights);
    }
    const std::size_t count = mesh.indices.size();
    const int view = document.add_view(mesh.indices.data(), count * sizeof(std::uint16_t));
    const int indices = document.add("accessors", {{"bufferView", view},
                                                   {"componentType", unsigned_short},
                                                   {"count", count},
                                                   {"type", "SCALAR"}});
    return {{"attributes", attributes}, {"indices", indices}, {"material", material}};
}

int add_node(GltfDocument& document, const std::string& name, int parent,
             const glm::vec3& position) {
    const glm::vec3 meters = position * meters_per_dot;
    const int node =
        document.add("nodes", {{"name", name}, {"translation", {meters.x, meters.y, meters.z}}});
    if (parent != no_parent) document.json["nodes"][parent]["children"].push_back(node);
    return node;
}

int add_part(GltfDocument& document, const std::string& name, int parent,
             const std::vector<Json>& primitives, const glm::vec3& position) {
    const int node = add_node(document, name, parent, position);
    const int mesh = document.add("meshes", {{"name", name}, {"primitives", primitives}});
    document.json["nodes"][node]["mesh"] = mesh;
    return node;
}

}  // namespace dotbake
