#include "peer_scene.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>

namespace peer {
namespace {

using glm::mat4, glm::quat, glm::vec2, glm::vec3, glm::vec4, std::vector;

float component(const tinygltf::Accessor& accessor, const uint8_t* element, int c) {
    switch (accessor.componentType) {
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return reinterpret_cast<const float*>(element)[c];
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return static_cast<float>(reinterpret_cast<const uint32_t*>(element)[c]);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return static_cast<float>(reinterpret_cast<const uint16_t*>(element)[c]) /
                   (accessor.normalized ? 65535.F : 1.F);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return static_cast<float>(element[c]) / (accessor.normalized ? 255.F : 1.F);
        default:
            die("unsupported component type");
    }
}

// A matrix gives four vectors.
vector<vec4> read(const tinygltf::Model& gltf, int index) {
    const auto& accessor = gltf.accessors[index];
    const auto& view = gltf.bufferViews[accessor.bufferView];
    const uint8_t* element =
        gltf.buffers[view.buffer].data.data() + view.byteOffset + accessor.byteOffset;
    const int width = tinygltf::GetNumComponentsInType(accessor.type);
    const int each = (width + 3) / 4;
    const int stride = accessor.ByteStride(view);
    vector<vec4> out(accessor.count * each, vec4(0));
    for (size_t i = 0; i < accessor.count; ++i, element += stride) {
        for (int c = 0; c < width; ++c)
            out[i * each + c / 4][c % 4] = component(accessor, element, c);
    }
    return out;
}

vector<vec4> smooth_normals(const vector<vec4>& positions, const vector<uint32_t>& indices) {
    vector<vec4> normals(positions.size(), vec4(0));
    for (size_t i = 0; i + 3 <= indices.size(); i += 3) {
        const vec4 first = positions[indices[i]];
        const vec4 normal(
            cross(vec3(positions[indices[i + 1]] - first), vec3(positions[indices[i + 2]] - first)),
            0);
        for (size_t k = 0; k < 3; ++k) normals[indices[i + k]] += normal;
    }
    return normals;
}

void add_primitive(Scene& scene, const tinygltf::Primitive& primitive, int first_bone,
                   bool skinned) {
    const auto& gltf = scene.gltf;
    const auto attribute = [&](const char* name) {
        return primitive.attributes.contains(name) ? read(gltf, primitive.attributes.at(name))
                                                   : vector<vec4>();
    };
    const auto positions = attribute("POSITION"), uvs = attribute("TEXCOORD_0"),
               joints = attribute("JOINTS_0"), weights = attribute("WEIGHTS_0");
    vector<uint32_t> indices(primitive.indices >= 0 ? 0 : positions.size());
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.indices >= 0) {
        for (const vec4 index : read(gltf, primitive.indices))
            indices.push_back(static_cast<uint32_t>(index.x));
    }
    auto normals = attribute("NORMAL");
    if (normals.empty()) normals = smooth_normals(positions, indices);

    const tinygltf::Material material =
        primitive.material >= 0 ? gltf.materials[primitive.material] : tinygltf::Material();
    const auto& pbr = material.pbrMetallicRoughness;
    const vec3 color = pow(vec3(glm::make_vec3(pbr.baseColorFactor.data())), vec3(1 / 2.2F));
    const int image =
        pbr.baseColorTexture.index >= 0 ? gltf.textures[pbr.baseColorTexture.index].source : -1;
    auto& batch = scene.batches[{image, material.doubleSided}];
    for (const uint32_t index : indices) batch.push_back(index + scene.vertices.size());
    for (size_t i = 0; i < positions.size(); ++i) {
        scene.vertices.push_back({positions[i], normals[i],
                                  (skinned ? glm::ivec4(joints[i]) : glm::ivec4(0)) + first_bone,
                                  skinned ? weights[i] : vec4(1, 0, 0, 0)});
        scene.surfaces.push_back({uvs.empty() ? vec2(0) : vec2(uvs[i]), color});
    }
}

int first_bone_of(Scene& scene, int index, std::map<int, int>& skin_bones) {
    const int skin_index = scene.gltf.nodes[index].skin;
    const auto first = static_cast<int>(scene.bones.size());
    if (skin_index < 0) {
        scene.bones.push_back({index, mat4(1)});
        return first;
    }
    if (skin_bones.emplace(skin_index, first).second) {
        const auto& skin = scene.gltf.skins[skin_index];
        const auto columns = read(scene.gltf, skin.inverseBindMatrices);
        for (size_t j = 0; j < skin.joints.size(); ++j)
            scene.bones.push_back({skin.joints[j], glm::make_mat4(&columns[4 * j].x)});
    }
    return skin_bones[skin_index];
}

void add_node(Scene& scene, int index, int parent, std::map<int, int>& skin_bones) {
    const auto& in = scene.gltf.nodes[index];
    Node& node = scene.nodes[index];
    node.parent = parent;
    if (!in.translation.empty()) node.translation = glm::make_vec3(in.translation.data());
    if (!in.scale.empty()) node.scale = glm::make_vec3(in.scale.data());
    if (!in.rotation.empty())
        node.rotation = glm::dquat(in.rotation[3], in.rotation[0], in.rotation[1], in.rotation[2]);
    if (!in.matrix.empty()) node.matrix = glm::make_mat4(in.matrix.data());
    scene.parents_first.push_back(index);
    if (in.mesh >= 0) {
        const int first_bone = first_bone_of(scene, index, skin_bones);
        for (const auto& primitive : scene.gltf.meshes[in.mesh].primitives)
            add_primitive(scene, primitive, first_bone, in.skin >= 0);
    }
    for (const int child : in.children) add_node(scene, child, index, skin_bones);
}

void apply(const Channel& channel, float time, Node& node) {
    const auto& times = channel.times;
    const auto next = static_cast<int>(
        std::partition_point(times.begin(), times.end(), [&](vec4 t) { return t.x <= time; }) -
        times.begin());
    const int i = std::max(next - 1, 0), j = std::min(next, static_cast<int>(times.size()) - 1);
    const float u = i == j || channel.step ? 0 : (time - times[i].x) / (times[j].x - times[i].x);
    const vec4 a = channel.values[channel.cubic ? 3 * i + 1 : i],
               b = channel.values[channel.cubic ? 3 * j + 1 : j];
    if (channel.path == 'r') {
        node.rotation = normalize(slerp(quat(a.w, a.x, a.y, a.z), quat(b.w, b.x, b.y, b.z), u));
    } else {
        (channel.path == 't' ? node.translation : node.scale) = mix(a, b, u);
    }
}

}  // namespace

void die(const std::string& why) {
    fprintf(stderr, "%s\n", why.c_str());
    exit(1);
}

void load(Scene& scene, const std::string& path, int fps) {
    std::string error, warning;
    const auto read_file = path.ends_with(".gltf") ? &tinygltf::TinyGLTF::LoadASCIIFromFile
                                                   : &tinygltf::TinyGLTF::LoadBinaryFromFile;
    if (!(tinygltf::TinyGLTF().*read_file)(&scene.gltf, &error, &warning, path,
                                           tinygltf::REQUIRE_VERSION))
        die(error);
    scene.nodes.resize(scene.gltf.nodes.size());
    std::map<int, int> skin_bones;
    for (const int root : scene.gltf.scenes[std::max(0, scene.gltf.defaultScene)].nodes)
        add_node(scene, root, -1, skin_bones);
    for (const auto& animation : scene.gltf.animations) {
        auto& clip = scene.clips.emplace_back();
        float seconds = 0;
        for (const auto& channel : animation.channels) {
            const auto& sampler = animation.samplers[channel.sampler];
            if (channel.target_path == "weights") continue;
            clip.push_back({channel.target_node, channel.target_path[0],
                            sampler.interpolation == "STEP", sampler.interpolation == "CUBICSPLINE",
                            read(scene.gltf, sampler.input), read(scene.gltf, sampler.output)});
            seconds = std::max(seconds, clip.back().times.back().x);
        }
        const auto rate = static_cast<float>(fps);
        for (int frame = 0; frame < std::max(1L, std::lround(seconds * rate)); ++frame) {
            scene.poses.push_back(
                {static_cast<int>(scene.clips.size()) - 1, static_cast<float>(frame) / rate});
        }
    }
    if (scene.poses.empty()) die("no animation");
}

void skin(const Scene& scene, Pose pose, Posed* out) {
    vector<Node> nodes = scene.nodes;
    for (const Channel& channel : scene.clips[pose.clip])
        apply(channel, pose.time, nodes[channel.node]);
    for (const int index : scene.parents_first) {
        Node& node = nodes[index];
        node.matrix =
            scale(translate(node.matrix, node.translation) * mat4_cast(node.rotation), node.scale);
        if (node.parent >= 0) node.matrix = nodes[node.parent].matrix * node.matrix;
    }
    vector<mat4> palette;
    palette.reserve(scene.bones.size());
    for (const Bone& bone : scene.bones)
        palette.push_back(nodes[bone.node].matrix * bone.inverse_bind);
    using Column = float __attribute__((vector_size(16)));
    for (const Vertex& vertex : scene.vertices) {
        std::array<Column, 4> m{};
        for (int k = 0; k < 4; ++k) {
            for (int c = 0; c < 4; ++c)
                m[c] += __builtin_bit_cast(Column, palette[vertex.bones[k]][c]) * vertex.weights[k];
        }
        const Column p =
            m[0] * vertex.position.x + m[1] * vertex.position.y + m[2] * vertex.position.z + m[3];
        const Column n = m[0] * vertex.normal.x + m[1] * vertex.normal.y + m[2] * vertex.normal.z;
        *out++ = {{p[0], p[1], p[2]}, {n[0], n[1], n[2]}};
    }
}

}  // namespace peer
