#include "gltf/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

#include "base/exact_math.h"
#include "base/names.h"
#include "gltf/draco.h"
#include "scene/face_normals.h"

namespace dotbake::gltf {
namespace {

enum Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan, modes };

// A primitive's vertex data, compressed or not.
struct VertexSource {
    Accessors& accessors;
    Field attributes;
    DracoMesh draco;
    std::optional<std::size_t> vertices;

    Numbers checked(Numbers numbers, const Field& index) {
        if (numbers.count() != vertices.value_or(numbers.count())) {
            throw damaged(fmt::format("{} has {} elements for {} vertices", index.path(),
                                      numbers.count(), *vertices));
        }
        vertices = numbers.count();
        return numbers;
    }

    Numbers read(const std::string& name) {
        const auto packed = draco.attributes.find(name);
        const bool compressed = packed != draco.attributes.end();
        return checked(compressed ? packed->second : accessors.read(attributes[name]),
                       attributes[name]);
    }

    // Exporters leave NaN in attributes that they did not use, which does no harm as zero.
    Numbers read_forgiving(const std::string& name, int width) {
        Numbers numbers = read(name);
        std::ranges::replace_if(
            numbers.values, [](float v) { return !std::isfinite(v); }, 0.F);
        if (width != 0) require_finite(numbers, width, attributes[name]);
        return numbers;
    }

    std::vector<glm::vec3> read_offsets(const Field& index) {
        if (!index) return {};
        const Numbers numbers = checked(accessors.read(index), index);
        require_finite(numbers, 3, index);
        return numbers.as<glm::vec3>();
    }
};

std::vector<std::uint32_t> as_list(Mode mode, std::vector<std::uint32_t> in) {
    std::vector<std::uint32_t> out;
    if (mode == line_loop || mode == line_strip) {
        if (mode == line_loop && !in.empty()) in.push_back(in.front());
        for (std::size_t i = 1; i < in.size(); ++i) out.insert(out.end(), {in[i - 1], in[i]});
    } else if (mode == triangle_strip) {
        for (std::size_t i = 2; i < in.size(); ++i)
            out.insert(out.end(), {in[i - 2 + i % 2], in[i - 1 - i % 2], in[i]});
    } else if (mode == triangle_fan) {
        for (std::size_t i = 2; i < in.size(); ++i)
            out.insert(out.end(), {in[0], in[i - 1], in[i]});
    } else {
        out = std::move(in);
    }
    return out;
}

void read_indices(const Field& source, VertexSource& vertices, Primitive& primitive) {
    auto mode = static_cast<Mode>(source["mode"] ? source["mode"].index_below(modes) : triangles);
    std::vector<std::uint32_t> indices = std::move(vertices.draco.indices);
    if (!indices.empty()) {
        mode = triangles;
    } else if (source["indices"]) {
        indices = vertices.accessors.read_indices(source["indices"]);
    } else {
        indices.resize(primitive.positions.size());
        std::iota(indices.begin(), indices.end(), 0);
    }
    for (const std::uint32_t index : indices) {
        if (index < primitive.positions.size()) continue;
        throw damaged(fmt::format("{} uses vertex {} but has only {} vertices", source.path(),
                                  index, primitive.positions.size()));
    }
    vertices.accessors.spend(mode == triangles ? 0 : 2 * indices.size());
    if (mode < triangles) primitive.topology = mode == points ? Topology::points : Topology::lines;
    primitive.indices = as_list(mode, std::move(indices));
    const auto corners = static_cast<std::size_t>(primitive.topology);
    primitive.indices.resize(primitive.indices.size() / corners * corners);
}

void read_colors(VertexSource& vertices, Primitive& primitive) {
    if (!vertices.attributes["COLOR_0"]) return;
    const Numbers colors = vertices.read_forgiving("COLOR_0", 0);
    if (colors.width != 3) require_finite(colors, 4, vertices.attributes["COLOR_0"]);
    primitive.colors.assign(colors.count(), glm::vec4(1));
    for (std::size_t i = 0; i < colors.values.size(); ++i) {
        primitive.colors[i / colors.width][static_cast<int>(i % colors.width)] =
            std::clamp(colors.values[i], 0.F, 1.F);
    }
}

void read_weights(VertexSource& vertices, Primitive& primitive) {
    std::size_t sets = 0;
    while (vertices.attributes[fmt::format("JOINTS_{}", sets)] &&
           vertices.attributes[fmt::format("WEIGHTS_{}", sets)])
        ++sets;
    const std::size_t each = 4 * sets;
    vertices.accessors.spend(2 * each * primitive.positions.size());
    primitive.weights_per_vertex = static_cast<int>(each);
    primitive.weights.resize(each * primitive.positions.size());
    for (std::size_t set = 0; set < sets; ++set) {
        const Numbers joints = vertices.read_forgiving(fmt::format("JOINTS_{}", set), 4);
        const Numbers weights = vertices.read_forgiving(fmt::format("WEIGHTS_{}", set), 4);
        for (std::size_t i = 0; i < joints.values.size(); ++i) {
            primitive.weights[i / 4 * each + 4 * set + i % 4] = {
                static_cast<int>(std::clamp(joints.values[i], 0.F, 1e9F)),
                std::max(weights.values[i], 0.F)};
        }
    }
    for (std::size_t first = 0; first < primitive.weights.size(); first += each) {
        const std::span own(&primitive.weights[first], each);
        double sum = 0;
        for (const JointWeight& one : own) sum += one.weight;
        if (sum == 0) sum = own[0].weight = 1;
        for (JointWeight& one : own) one.weight = static_cast<float>(one.weight / sum);
    }
}

void read_materials(const Field& source, const Model& model, Primitive& primitive) {
    const std::size_t declared = model.materials.size() - 1;
    primitive.material =
        source["material"] ? source["material"].index_below(declared) : static_cast<int>(declared);
    for (const Field& mapping : source.extension("KHR_materials_variants")["mappings"].elements()) {
        for (const Field& variant : mapping["variants"].elements()) {
            primitive.variant_materials.emplace_back(
                variant.index_below(model.material_variants.size()),
                mapping["material"].index_below(declared));
        }
    }
}

Primitive read_primitive(const Field& source, const Model& model, Accessors& accessors) {
    VertexSource vertices{accessors, source["attributes"], {}, {}};
    if (source.extension("KHR_draco_mesh_compression"))
        vertices.draco = decode_draco(source, accessors);

    Primitive primitive;
    const Numbers positions = vertices.read("POSITION");
    require_finite(positions, 3, vertices.attributes["POSITION"]);
    primitive.positions = positions.as<glm::vec3>();
    read_indices(source, vertices, primitive);
    if (vertices.attributes["NORMAL"])
        primitive.normals = vertices.read_forgiving("NORMAL", 3).as<glm::vec3>();
    for (int set = 0; vertices.attributes[fmt::format("TEXCOORD_{}", set)]; ++set) {
        primitive.uv_sets.push_back(
            vertices.read_forgiving(fmt::format("TEXCOORD_{}", set), 2).as<glm::vec2>());
    }
    read_colors(vertices, primitive);
    read_weights(vertices, primitive);
    for (const Field& target : source["targets"].elements()) {
        primitive.targets.push_back(
            {vertices.read_offsets(target["POSITION"]), vertices.read_offsets(target["NORMAL"])});
    }
    read_materials(source, model, primitive);
    if (primitive.normals.empty()) {
        const std::size_t each = 6 * (1 + primitive.targets.size()) + 2 * primitive.uv_sets.size() +
                                 2 * static_cast<std::size_t>(primitive.weights_per_vertex);
        accessors.spend(each * primitive.indices.size());
    }
    complete_normals(primitive);
    return primitive;
}

}  // namespace

Shape read_shape(const Field& mesh, const Model& model, Accessors& accessors) {
    Shape shape;
    std::size_t targets = 0;
    for (const Field& primitive : mesh["primitives"].elements()) {
        // glTF asks that a primitive with attributes but no positions be skipped.
        const Field attributes = primitive["attributes"];
        if (!attributes["POSITION"] && !attributes.keys().empty()) continue;
        shape.primitives.push_back(read_primitive(primitive, model, accessors));
        targets = std::max(targets, shape.primitives.back().targets.size());
    }
    // Exporters agree on this place for the names, but extras may hold anything.
    const Field extras = mesh["extras"];
    if (extras.is_object() && extras["targetNames"].is_list()) {
        for (const Field& name : extras["targetNames"].elements()) {
            shape.target_names.push_back(name.is_text() ? name.text() : "");
        }
    }
    shape.target_names.resize(targets);
    complete_names(shape.target_names, "target");
    return shape;
}

}  // namespace dotbake::gltf
