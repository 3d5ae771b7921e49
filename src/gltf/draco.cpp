#include "gltf/draco.h"

#include <draco/attributes/attribute_octahedron_transform.h>
#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>

#include <algorithm>
#include <cmath>

// Quantized values are scaled here, because Draco's own floats differ between processors.

namespace dotbake::gltf {
namespace {

template <typename T>
std::vector<T> point_values(const draco::PointAttribute& attribute, std::uint32_t points) {
    const auto width = static_cast<std::int8_t>(attribute.num_components());
    std::vector<T> values(std::size_t{points} * width);
    for (std::uint32_t i = 0; i < points; ++i) {
        const auto stored = attribute.mapped_index(draco::PointIndex(i));
        if (stored.value() >= attribute.size() ||
            !attribute.ConvertValue(stored, width, &values[std::size_t{i} * width])) {
            throw damaged("a Draco attribute cannot be read");
        }
    }
    return values;
}

double largest_level(int bits) {
    if (bits < 2 || bits > 30) throw damaged("a Draco attribute has an impossible precision");
    return (1 << bits) - 1;
}

Numbers read_attribute(const draco::PointAttribute& attribute, std::uint32_t points,
                       float divisor) {
    Numbers numbers{attribute.num_components(), {}};
    draco::AttributeQuantizationTransform box;
    draco::AttributeOctahedronTransform octahedron;
    if (box.InitFromAttribute(attribute)) {
        const double step = box.range() / largest_level(box.quantization_bits());
        for (const std::int32_t level : point_values<std::int32_t>(attribute, points)) {
            const auto axis = static_cast<int>(numbers.values.size() % numbers.width);
            numbers.values.push_back(static_cast<float>(box.min_value(axis) + level * step));
        }
    } else if (octahedron.InitFromAttribute(attribute) && numbers.width == 2) {
        const double step = 2 / (largest_level(octahedron.quantization_bits()) - 1);
        const auto levels = point_values<std::int32_t>(attribute, points);
        numbers.width = 3;
        for (std::size_t i = 0; i < levels.size(); i += 2) {
            glm::dvec3 v(0, levels[i] * step - 1, levels[i + 1] * step - 1);
            v.x = 1 - std::abs(v.y) - std::abs(v.z);
            const double fold = std::min(v.x, 0.0);
            v.y += v.y >= 0 ? fold : -fold;
            v.z += v.z >= 0 ? fold : -fold;
            for (int c = 0; c < 3; ++c) numbers.values.push_back(static_cast<float>(v[c]));
        }
    } else if (attribute.data_type() == draco::DT_FLOAT32) {
        numbers.values = point_values<float>(attribute, points);
    } else {
        for (const std::int32_t value : point_values<std::int32_t>(attribute, points)) {
            numbers.values.push_back(static_cast<float>(value) / divisor);
        }
    }
    return numbers;
}

}  // namespace

DracoMesh decode_draco(const Field& primitive, Accessors& accessors) {
    const Field extension = primitive.extension("KHR_draco_mesh_compression");
    const std::string_view bytes = accessors.buffers().view(extension["bufferView"]).bytes;
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Decoder decoder;
    using Kind = draco::GeometryAttribute;
    for (const auto kind :
         {Kind::POSITION, Kind::NORMAL, Kind::COLOR, Kind::TEX_COORD, Kind::GENERIC}) {
        decoder.SetSkipAttributeTransform(kind);
    }
    const auto decoded = decoder.DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        throw damaged(extension.path() +
                      " cannot be decompressed: " + decoded.status().error_msg_string());
    }
    const draco::Mesh& mesh = *decoded.value();

    // Skipping a transform loses the attribute's id, so ids come from an ordinary decoding.
    buffer.Init(bytes.data(), bytes.size());
    const auto labelled = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!labelled.ok()) throw damaged(extension.path() + " cannot be decompressed");

    DracoMesh result;
    accessors.spend(std::size_t{3} * mesh.num_faces());
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face))
            result.indices.push_back(corner.value());
    }
    for (const std::string& name : extension["attributes"].keys()) {
        const Field id = extension["attributes"][name];
        const int slot =
            labelled.value()->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.count()));
        if (slot < 0) throw id.wrong("an attribute of the compressed mesh");
        const draco::PointAttribute& attribute = *mesh.attribute(slot);
        if (attribute.num_components() < 1 || attribute.num_components() > 4)
            throw id.wrong("a vertex attribute");
        accessors.spend(std::size_t{mesh.num_points()} * attribute.num_components());
        result.attributes[name] = read_attribute(attribute, mesh.num_points(),
                                                 accessors.divisor(primitive["attributes"][name]));
    }
    return result;
}

}  // namespace dotbake::gltf
