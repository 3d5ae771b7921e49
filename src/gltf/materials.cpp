#include "gltf/materials.h"

#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/exact_math.h"
#include "base/names.h"
#include "gltf/field.h"

namespace dotbake::gltf {
namespace {

using nlohmann::json;

// tinygltf takes `3.0` for a missing index.
void make_whole_numbers_integers(json& value) {
    if (value.is_structured()) {
        for (json& child : value) make_whole_numbers_integers(child);
    } else if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (std::abs(number) < 1e9 && number == std::floor(number))
            value = static_cast<int>(number);
    }
}

// tinygltf never sees buffers, images or geometry: it trusts their indices, and opens any path.
tinygltf::Model parse_with_tinygltf(const json& document) {
    json subset{{"asset", {{"version", "2.0"}}}};
    for (const char* key : {"materials", "samplers"}) {
        if (document.contains(key)) subset[key] = document[key];
    }
    make_whole_numbers_integers(subset);
    const std::string text = subset.dump();
    tinygltf::Model parsed;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&parsed, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        throw damaged("the materials cannot be read: " + error.substr(0, error.find('\n')));
    }
    return parsed;
}

Wrap to_wrap(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

glm::mat3x2 read_uv_transform(const Field& transform) {
    const double degrees = transform["rotation"].number_or(0) * (180 / pi);
    const glm::vec2 turn(cos_degrees(degrees), sin_degrees(degrees));
    const glm::vec2 scale = transform["scale"].vector_or(glm::vec2(1));
    return {glm::vec2(turn.x, -turn.y) * scale.x, glm::vec2(turn.y, turn.x) * scale.y,
            transform["offset"].vector_or(glm::vec2(0))};
}

TextureUse read_texture_use(const Field& info, const Field& root, const tinygltf::Model& parsed) {
    if (!info) return {};
    const Field texture = root["textures"].at(info["index"].index_below(root["textures"].size()));
    // A KTX2 image is the last resort, so that drawing it gives the error that explains KTX2.
    Field source = texture.extension("EXT_texture_webp")["source"];
    if (!source) source = texture["source"];
    if (!source) source = texture.extension("KHR_texture_basisu")["source"];
    if (!source) source = texture["source"];

    const Field transform = info.extension("KHR_texture_transform");
    constexpr std::size_t most_sets = 64;
    const Field set = transform["texCoord"] ? transform["texCoord"] : info["texCoord"];
    TextureUse use{.image = source.index_below(root["images"].size()),
                   .uv_set = std::max(0, set.optional_index_below(most_sets)),
                   .uv_transform = read_uv_transform(transform)};
    if (const int index = texture["sampler"].optional_index_below(parsed.samplers.size());
        index >= 0) {
        const tinygltf::Sampler& sampler = parsed.samplers[index];
        use.sampler = {to_wrap(sampler.wrapS), to_wrap(sampler.wrapT),
                       sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
    }
    return use;
}

float unit_range(double value) {
    return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

// Colours and extensions come through `source`, because tinygltf drops malformed ones in silence.
Material convert(const tinygltf::Material& in, const Field& source, const Field& root,
                 const tinygltf::Model& parsed) {
    const Field pbr = source["pbrMetallicRoughness"];
    const auto map = [&](const Field& info) { return read_texture_use(info, root, parsed); };
    const float strength =
        source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number_or(1);
    Material material{
        .color = pbr["baseColorFactor"].vector_or(glm::vec4(1)),
        .emission =
            glm::clamp(source["emissiveFactor"].vector_or(glm::vec3(0)) * strength, 0.F, 1e3F),
        .metallic = unit_range(in.pbrMetallicRoughness.metallicFactor),
        .roughness = unit_range(in.pbrMetallicRoughness.roughnessFactor),
        .transmission = unit_range(
            source.extension("KHR_materials_transmission")["transmissionFactor"].number_or(0)),
        .normal_strength = static_cast<float>(std::clamp(in.normalTexture.scale, -10.0, 10.0)),
        .maps = {map(pbr["baseColorTexture"]), map(source["emissiveTexture"]),
                 map(source["normalTexture"]), map(pbr["metallicRoughnessTexture"])},
        .alpha_cutoff = static_cast<float>(std::clamp(in.alphaCutoff, 0.0, 2.0)),
        .double_sided = source["doubleSided"].flag(),
        .unlit = static_cast<bool>(source.extension("KHR_materials_unlit"))};
    if (in.alphaMode == "MASK") material.alpha_mode = AlphaMode::mask;
    if (in.alphaMode == "BLEND") material.alpha_mode = AlphaMode::blend;
    if (const Field glossy = source.extension("KHR_materials_pbrSpecularGlossiness")) {
        material.color = glossy["diffuseFactor"].vector_or(glm::vec4(1));
        material.maps[color_map] = map(glossy["diffuseTexture"]);
        material.maps[roughness_map] = {};
        material.metallic = 0;
        material.roughness = 1;
    }
    material.color = glm::clamp(material.color, 0.F, 1.F);
    return material;
}

}  // namespace

std::vector<Material> read_materials(const json& document) {
    const Field root(document);
    const std::vector<std::string> names = element_names(root["materials"], "material");
    const tinygltf::Model parsed = parse_with_tinygltf(document);
    std::vector<Material> materials;
    for (std::size_t i = 0; i < names.size(); ++i) {
        materials.push_back(convert(parsed.materials.at(i), root["materials"].at(i), root, parsed));
        materials.back().name = names[i];
    }
    materials.push_back({.name = "default"});
    make_names_distinct(materials);
    return materials;
}

}  // namespace dotbake::gltf
