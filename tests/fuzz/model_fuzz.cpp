// The whole model load. Later stages trust a model, so what they rely on is checked here.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <random>

#include "gltf/load.h"
#include "target.h"

namespace dotbake::fuzz {
namespace {

void check(const Primitive& primitive, const Model& model) {
    const std::size_t vertices = primitive.positions.size();
    require(primitive.indices.size() % static_cast<std::size_t>(primitive.topology) == 0);
    for (const std::uint32_t index : primitive.indices) require(index < vertices);
    require(primitive.normals.size() == vertices);
    require(primitive.colors.empty() || primitive.colors.size() == vertices);
    require(primitive.weights.size() == vertices * primitive.weights_per_vertex);
    require(primitive.material < std::ssize(model.materials));
    for (const auto& uvs : primitive.uv_sets) require(uvs.size() == vertices);
    for (const glm::vec3& normal : primitive.normals)
        require(std::abs(glm::length(normal) - 1) < 1e-3F);
    for (const JointWeight& use : primitive.weights) require(use.weight >= 0 && use.weight <= 1);
    for (const MorphTarget& target : primitive.targets) {
        require(target.positions.empty() || target.positions.size() == vertices);
        require(target.normals.empty() || target.normals.size() == vertices);
    }
}

void check(const Channel& channel, const Model& model) {
    const std::size_t each = channel.interpolation == Interpolation::cubic ? 3 : 1;
    require(channel.node < std::ssize(model.nodes));
    require(!channel.times.empty() && std::ranges::is_sorted(channel.times));
    require(channel.values.size() == channel.times.size() * each * channel.width);
}

void parse(std::string_view file) {
    // Nothing can lie below a device, so no URI finds a file. A low limit keeps runs quick.
    const Model model = parse_model(file, "/dev/null/model.glb", 1'000'000);
    require(model.parents_first.size() == model.nodes.size());
    require(model.default_scene < std::ssize(model.scenes));
    for (const Shape& shape : model.shapes) {
        for (const Primitive& primitive : shape.primitives) check(primitive, model);
    }
    for (const Clip& clip : model.clips) {
        for (const Channel& channel : clip.channels) check(channel, model);
    }
    for (const Material& material : model.materials) {
        for (const TextureUse& map : material.maps)
            require(map.image < 0 || model.images.at(map.image).bytes ||
                    model.images[map.image].failure);
    }
}

// Changing bytes at random mostly breaks the JSON. Changing one of its numbers gets past it.
void change_a_number(std::string& file, unsigned seed) {
    constexpr std::array numbers{"0",    "1",    "2",    "3",    "4",     "5",
                                 "6",    "7",    "8",    "12",   "16",    "36",
                                 "255",  "5120", "5121", "5122", "5123",  "5125",
                                 "5126", "-1",   "0.5",  "3e38", "65536", "4294967296"};
    constexpr std::size_t header = 20;
    std::minstd_rand random(seed);
    const std::size_t first =
        file.find_first_of("0123456789", header + random() % (file.size() + 1));
    if (first == std::string::npos) return;
    const auto size_before = static_cast<std::uint32_t>(file.size());
    file.replace(first, file.find_first_not_of("0123456789.", first) - first,
                 numbers[random() % numbers.size()]);
    if (!file.starts_with("glTF")) return;
    for (const std::size_t at : {8, 12}) {  // The lengths of the file and of its JSON.
        std::uint32_t length = 0;
        std::memcpy(&length, &file[at], sizeof length);
        length += static_cast<std::uint32_t>(file.size()) - size_before;
        std::memcpy(&file[at], &length, sizeof length);
    }
}

}  // namespace
}  // namespace dotbake::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    if (seed % 4 == 0) return LLVMFuzzerMutate(data, size, room);
    std::string file(data, data + size);
    dotbake::fuzz::change_a_number(file, seed);
    file.resize(std::min(file.size(), room));
    std::ranges::copy(file, data);
    return file.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return dotbake::fuzz::try_input(data, size, dotbake::fuzz::parse);
}
// NOLINTEND(readability-identifier-naming)
