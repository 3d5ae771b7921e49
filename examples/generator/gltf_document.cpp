#include "gltf_document.h"

#include <algorithm>
#include <set>
#include <utility>

namespace dotbake {
namespace {

using Json = nlohmann::json;

enum ComponentType { unsigned_short = 5123, unsigned_int = 5125, single_float = 5126 };

std::string word(std::size_t value) {
    std::string bytes;
    for (int i = 0; i < 4; ++i) bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

std::string chunk(std::string data, const std::string& type, char padding) {
    data.resize((data.size() + 3) / 4 * 4, padding);
    return word(data.size()) + type + data;
}

Json root_nodes(const Json& nodes) {
    std::set<int> roots;
    for (int i = 0; i < static_cast<int>(nodes.size()); ++i) roots.insert(i);
    for (const Json& node : nodes) {
        for (const Json& child : node.value("children", Json::array()))
            roots.erase(child.get<int>());
    }
    return roots;
}

template <typename Vector>
const float* floats_of(const std::vector<Vector>& values) {
    return reinterpret_cast<const float*>(values.data());
}

}  // namespace

int GltfDocument::add(const std::string& list, Json item) {
    json[list].push_back(std::move(item));
    return static_cast<int>(json[list].size()) - 1;
}

int GltfDocument::add_view(const void* data, std::size_t size) {
    binary_.resize((binary_.size() + 3) / 4 * 4);
    const std::size_t offset = binary_.size();
    binary_.append(static_cast<const char*>(data), size);
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", size}});
}

int GltfDocument::add_floats(const float* values, std::size_t count, int width,
                             const std::string& type) {
    Json accessor{{"bufferView", add_view(values, count * width * sizeof(float))},
                  {"componentType", single_float},
                  {"count", count},
                  {"type", type}};
    // glTF wants the range of positions and of times.
    if (count > 0 && (width == 1 || width == 3)) {
        std::vector<float> low(values, values + width);
        std::vector<float> high = low;
        for (std::size_t i = 0; i < count * width; ++i) {
            low[i % width] = std::min(low[i % width], values[i]);
            high[i % width] = std::max(high[i % width], values[i]);
        }
        accessor["min"] = low;
        accessor["max"] = high;
    }
    return add("accessors", accessor);
}

int GltfDocument::add_accessor(const std::vector<float>& values) {
    return add_floats(values.data(), values.size(), 1, "SCALAR");
}
int GltfDocument::add_accessor(const std::vector<glm::vec2>& values) {
    return add_floats(floats_of(values), values.size(), 2, "VEC2");
}
int GltfDocument::add_accessor(const std::vector<glm::vec3>& values) {
    return add_floats(floats_of(values), values.size(), 3, "VEC3");
}
int GltfDocument::add_accessor(const std::vector<glm::vec4>& values) {
    return add_floats(floats_of(values), values.size(), 4, "VEC4");
}
int GltfDocument::add_accessor(const std::vector<glm::mat4>& values) {
    return add_floats(floats_of(values), values.size(), 16, "MAT4");
}

int GltfDocument::add_accessor(const std::vector<glm::u16vec4>& joints) {
    const int view = add_view(joints.data(), joints.size() * sizeof(glm::u16vec4));
    return add("accessors", {{"bufferView", view},
                             {"componentType", unsigned_short},
                             {"count", joints.size()},
                             {"type", "VEC4"}});
}

int GltfDocument::add_accessor(const std::vector<std::uint32_t>& indices) {
    const int view = add_view(indices.data(), indices.size() * sizeof(std::uint32_t));
    return add("accessors", {{"bufferView", view},
                             {"componentType", unsigned_int},
                             {"count", indices.size()},
                             {"type", "SCALAR"}});
}

int GltfDocument::add_texture(const std::string& png, Json sampler) {
    const int view = add_view(png.data(), png.size());
    const int image = add("images", {{"bufferView", view}, {"mimeType", "image/png"}});
    const int filter = add("samplers", std::move(sampler));
    return add("textures", {{"source", image}, {"sampler", filter}});
}

void GltfDocument::add_channel(const std::string& clip, int node, const std::string& path,
                               Json sampler) {
    Json& animations = json["animations"];
    std::size_t index = 0;
    while (index < animations.size() && animations[index]["name"] != clip) ++index;
    Json& animation = animations[index];
    animation["name"] = clip;
    animation["samplers"].push_back(std::move(sampler));
    animation["channels"].push_back({{"sampler", animation["samplers"].size() - 1},
                                     {"target", {{"node", node}, {"path", path}}}});
}

std::string GltfDocument::glb() const {
    Json document = json;
    if (!binary_.empty()) document["buffers"][0]["byteLength"] = binary_.size();
    if (!document.contains("scenes") && document.contains("nodes")) {
        document["scenes"][0]["nodes"] = root_nodes(document["nodes"]);
        document["scene"] = 0;
    }
    const std::string chunks =
        chunk(document.dump(), "JSON", ' ') +
        (binary_.empty() ? "" : chunk(binary_, std::string("BIN\0", 4), '\0'));
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

}  // namespace dotbake
