#include "scene/assemble.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/limits.h"
#include "base/parallel.h"
#include "scene/bone_extents.h"
#include "scene/shells.h"

namespace dotbake {
namespace {

// The order in which a primitive's vertices and triangles enter the mesh.
struct Arrangement {
    std::vector<std::uint32_t> sources;  // The primitive's vertex for each of the piece's.
    std::vector<std::array<int, 3>> triangles;
    int one_sided = 0;
};

bool is_skinned(const Model& model, const PieceRequest& request) {
    return model.nodes[request.node].skin >= 0 && request.primitive->weights_per_vertex > 0;
}

std::span<const JointWeight> weights_of(const Primitive& primitive, std::size_t vertex) {
    const std::size_t each = primitive.weights_per_vertex;
    return std::span(primitive.weights).subspan(vertex * each, each);
}

// Vertices with the same joints become neighbours, so that a block needs few bones.
void sort_by_joints(const Primitive& primitive, std::vector<std::uint32_t>& vertices) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
    std::vector<int> joints;
    for (const std::uint32_t vertex : vertices) {
        joints.clear();
        for (const JointWeight& use : weights_of(primitive, vertex)) {
            if (use.weight > 0) joints.push_back(use.joint + 1);
        }
        std::ranges::sort(joints);
        joints.resize(4);
        std::uint64_t key = 0;
        for (const int joint : joints) key = key << 16 | (joint & 0xFFFF);
        keyed.emplace_back(key, vertex);
    }
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, vertices.begin(), [](const auto& pair) { return pair.second; });
}

Arrangement arrange_strokes(const Primitive& primitive) {
    Arrangement arrangement;
    const auto ends = static_cast<std::size_t>(primitive.topology);
    for (std::size_t i = 0; i < primitive.indices.size(); i += ends) {
        const auto first = static_cast<int>(arrangement.sources.size());
        const std::uint32_t start = primitive.indices[i];
        const std::uint32_t end = primitive.indices[i + ends - 1];
        arrangement.sources.insert(arrangement.sources.end(), {start, start, end, end});
        arrangement.triangles.push_back({first, first + 1, first + 2});
        arrangement.triangles.push_back({first + 2, first + 1, first + 3});
    }
    return arrangement;
}

Arrangement arrange(const Model& model, const PieceRequest& request) {
    const Primitive& primitive = *request.primitive;
    if (primitive.topology != Topology::triangles) return arrange_strokes(primitive);

    // Unused vertices are left out, or they would count toward the bounds.
    Arrangement arrangement;
    std::vector<int> slots(primitive.positions.size(), -1);
    for (const std::uint32_t index : primitive.indices) {
        if (std::exchange(slots[index], 0) < 0) arrangement.sources.push_back(index);
    }
    if (is_skinned(model, request)) sort_by_joints(primitive, arrangement.sources);
    for (int i = 0; i < std::ssize(arrangement.sources); ++i) slots[arrangement.sources[i]] = i;

    const std::size_t count = primitive.indices.size() / 3;
    std::vector<bool> one_sided(count, !model.materials[request.material].double_sided);
    if (model.materials[request.material].double_sided && !request.backs_can_show) {
        one_sided = in_closed_shells(primitive.positions, primitive.indices);
    }
    for (const bool wanted : {true, false}) {
        for (std::size_t i = 0; i < count; ++i) {
            if (one_sided[i] != wanted) continue;
            const std::uint32_t* const corner = &primitive.indices[3 * i];
            arrangement.triangles.push_back({slots[corner[0]], slots[corner[1]], slots[corner[2]]});
        }
    }
    arrangement.one_sided = static_cast<int>(std::count(one_sided.begin(), one_sided.end(), true));
    return arrangement;
}

void append_vectors(const std::vector<glm::vec3>& from, const Arrangement& arrangement,
                    std::span<std::vector<float>> to) {
    if (from.empty()) return;
    for (int axis = 0; axis < 3; ++axis) {
        for (const std::uint32_t source : arrangement.sources)
            to[axis].push_back(from[source][axis]);
    }
}

class Assembler {
public:
    explicit Assembler(const Model& model) : model_(model) {
        for (const Node& node : model.nodes) {
            mesh_.node_morph_weights.push_back(mesh_.morph_weight_count);
            mesh_.morph_weight_count += static_cast<int>(node.morph_weights.size());
        }
    }

    void add(const PieceRequest& request, const Arrangement& arrangement, int instance) {
        const Primitive& primitive = *request.primitive;
        Piece piece{.node = request.node,
                    .material = request.material,
                    .look = request.look,
                    .topology = primitive.topology,
                    .first_vertex = mesh_.vertex_count(),
                    .first_triangle = mesh_.triangle_count,
                    .first_two_sided = mesh_.triangle_count + arrangement.one_sided,
                    .rigid = !is_skinned(model_, request),
                    .first_morph_weight = mesh_.node_morph_weights[request.node]};
        append_vectors(primitive.positions, arrangement, std::span(mesh_.vertices).first(3));
        append_vectors(request.normals.empty() ? primitive.normals : request.normals, arrangement,
                       std::span(mesh_.vertices).last(3));
        for (const MorphTarget& target : primitive.targets) {
            VertexArrays& offsets = piece.morphs.emplace_back();
            append_vectors(target.positions, arrangement, std::span(offsets).first(3));
            if (request.normals.empty())
                append_vectors(target.normals, arrangement, std::span(offsets).last(3));
        }
        add_surface(request, arrangement, piece.first_vertex);
        const std::vector<JointWeight> strongest = add_influences(request, arrangement, instance);
        for (const auto& triangle : arrangement.triangles) {
            for (int k = 0; k < 3; ++k)
                mesh_.corners[k].push_back(piece.first_vertex + triangle[k]);
            const int lead = *std::ranges::max_element(
                triangle, {}, [&](int corner) { return strongest[corner].weight; });
            mesh_.triangle_bones.push_back(strongest[lead].joint);
        }
        piece.bone = strongest[0].joint;
        piece.end_vertex = mesh_.vertex_count();
        piece.end_triangle = mesh_.triangle_count = static_cast<int>(mesh_.triangle_bones.size());
        mesh_.pieces.push_back(std::move(piece));
    }

    Mesh finish() {
        for (auto& corners : mesh_.corners) corners.resize(corners.size() + block_size);
        for (auto& uvs : mesh_.uvs) {
            if (!uvs.empty()) uvs.resize(mesh_.vertex_count());
        }
        if (!mesh_.colors.empty()) mesh_.colors.resize(mesh_.vertex_count(), glm::vec4(1));
        order_bones(model_, mesh_);
        measure_bones(mesh_);
        return std::move(mesh_);
    }

private:
    void add_surface(const PieceRequest& request, const Arrangement& arrangement,
                     int first_vertex) {
        const Primitive& primitive = *request.primitive;
        for (int kind = 0; kind < map_kinds; ++kind) {
            const TextureUse& map = request.maps[kind];
            if (map.image < 0) continue;
            mesh_.uvs[kind].resize(first_vertex);
            const bool mapped = map.uv_set < std::ssize(primitive.uv_sets);
            for (const std::uint32_t source : arrangement.sources) {
                mesh_.uvs[kind].push_back(
                    map.transformed(mapped ? primitive.uv_sets[map.uv_set][source] : glm::vec2(0)));
            }
        }
        if (primitive.colors.empty()) return;
        mesh_.colors.resize(first_vertex, glm::vec4(1));
        for (const std::uint32_t source : arrangement.sources)
            mesh_.colors.push_back(primitive.colors[source]);
    }

    int bone_for(const std::array<int, 3>& key, int node, const glm::mat4& to_node) {
        const auto [entry, added] = bones_.try_emplace(key, static_cast<int>(mesh_.bones.size()));
        if (added) mesh_.bones.push_back({.node = node, .to_node = to_node});
        return entry->second;
    }

    void pull(int vertex, int bone, float weight) {
        const auto block = mesh_.influences.begin() + mesh_.block_influences.back();
        const auto found = std::find_if(block, mesh_.influences.end(),
                                        [&](const Influence& i) { return i.bone == bone; });
        Influence& influence = found != mesh_.influences.end()
                                   ? *found
                                   : mesh_.influences.emplace_back(Influence{.bone = bone});
        influence.weights[vertex % block_size] += weight;
    }

    // Returns each vertex's strongest bone.
    std::vector<JointWeight> add_influences(const PieceRequest& request,
                                            const Arrangement& arrangement, int instance) {
        const Node& node = model_.nodes[request.node];
        const Skin* const skin = is_skinned(model_, request) ? &model_.skins[node.skin] : nullptr;
        const int rigid =
            skin != nullptr
                ? -1
                : bone_for({0, request.node, instance}, request.node,
                           node.instances.empty() ? glm::mat4(1) : node.instances[instance]);
        std::vector<JointWeight> strongest(arrangement.sources.size(), {rigid, 0});
        for (int vertex = 0; vertex < std::ssize(arrangement.sources); ++vertex) {
            if (skin == nullptr) {
                pull(vertex, rigid, 1);
            } else {
                for (const auto [joint, weight] :
                     weights_of(*request.primitive, arrangement.sources[vertex])) {
                    if (weight == 0) continue;
                    const int bone = bone_for({1, node.skin, joint}, skin->joints[joint],
                                              skin->inverse_binds[joint]);
                    pull(vertex, bone, weight);
                    if (weight > strongest[vertex].weight) strongest[vertex] = {bone, weight};
                }
            }
            if ((vertex + 1) % block_size == 0)
                mesh_.block_influences.push_back(static_cast<int>(mesh_.influences.size()));
        }
        return strongest;
    }

    const Model& model_;
    Mesh mesh_;
    std::map<std::array<int, 3>, int> bones_;
};

int copies_of(const Model& model, const PieceRequest& request) {
    return is_skinned(model, request)
               ? 1
               : std::max(1, static_cast<int>(model.nodes[request.node].instances.size()));
}

void refuse_too_many_triangles(const Model& model, std::span<const PieceRequest> requests) {
    std::size_t triangles = 0;
    std::size_t morph_numbers = 0;
    for (const PieceRequest& request : requests) {
        const Primitive& primitive = *request.primitive;
        const std::size_t shapes =
            primitive.indices.size() / static_cast<std::size_t>(primitive.topology);
        const std::size_t copies = copies_of(model, request);
        triangles += shapes * (primitive.topology == Topology::triangles ? 1 : 2) * copies;
        morph_numbers += 6 * primitive.targets.size() * primitive.positions.size() * copies;
    }
    if (triangles > limits::triangles) {
        throw Error(model.place,
                    fmt::format("the model has {} triangles, past the limit of {}", triangles,
                                limits::triangles),
                    "Simplify it, or leave parts out with --hide.");
    }
    if (morph_numbers > limits::model_numbers) {
        throw Error(model.place,
                    fmt::format("the morph targets hold more than the limit of {} numbers",
                                limits::model_numbers),
                    "Remove those that you do not need, or leave parts out with --hide.");
    }
}

}  // namespace

Mesh assemble_mesh(const Model& model, std::span<const PieceRequest> requests) {
    refuse_too_many_triangles(model, requests);
    std::vector<Arrangement> arrangements(requests.size());
    parallel_for(static_cast<int>(requests.size()), [&](int i) {
        arrangements[i] = arrange(model, requests[i]);
        std::vector<std::uint32_t>& sources = arrangements[i].sources;
        while (sources.size() % block_size != 0) sources.push_back(sources.back());
    });
    Assembler assembler(model);
    for (std::size_t i = 0; i < requests.size(); ++i) {
        if (arrangements[i].triangles.empty()) continue;
        for (int copy = 0; copy < copies_of(model, requests[i]); ++copy)
            assembler.add(requests[i], arrangements[i], copy);
    }
    return assembler.finish();
}

}  // namespace dotbake
