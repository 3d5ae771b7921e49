#include "gltf/meshopt.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "base/exact_math.h"
#include "base/limits.h"

// The filters are ours because the library's round differently on different processors.

namespace dotbake::gltf {
namespace {

template <typename Element, typename Change>
void for_each_element(Bytes& bytes, Change change) {
    for (std::size_t at = 0; at + sizeof(Element) <= bytes.size(); at += sizeof(Element)) {
        Element element{};
        std::memcpy(&element, &bytes[at], sizeof element);
        change(element);
        std::memcpy(&bytes[at], &element, sizeof element);
    }
}

template <typename Integer>
Integer to_normalized(float unit) {
    const float most = std::numeric_limits<Integer>::max();
    return static_cast<Integer>(std::round(std::clamp(unit, -1.F, 1.F) * most));
}

template <typename Integer>
void unfold_octahedron(std::array<Integer, 4>& element) {
    glm::vec3 v(element[0], element[1], element[2]);
    v.z -= std::abs(v.x) + std::abs(v.y);
    const float fold = std::min(v.z, 0.F);
    v.x += v.x >= 0 ? fold : -fold;
    v.y += v.y >= 0 ? fold : -fold;
    v = unit_or(v, {0, 0, 1});
    for (int i = 0; i < 3; ++i) element[i] = to_normalized<Integer>(v[i]);
}

// Three components are stored. The fourth slot says which was left out, and what stands for 1.
void complete_quaternion(std::array<std::int16_t, 4>& element) {
    const int largest = element[3] & 3;
    const float scale = std::sqrt(0.5F) / static_cast<float>(element[3] | 3);
    const glm::vec3 stored = glm::vec3(element[0], element[1], element[2]) * scale;
    const float missing = std::sqrt(std::max(0.F, 1 - glm::dot(stored, stored)));
    element[largest] = to_normalized<std::int16_t>(missing);
    for (int i = 0; i < 3; ++i)
        element[(largest + 1 + i) % 4] = to_normalized<std::int16_t>(stored[i]);
}

void expand_exponent(std::int32_t& element) {
    const int mantissa = static_cast<std::int32_t>(static_cast<std::uint32_t>(element) << 8) >> 8;
    const float value = std::ldexp(static_cast<float>(mantissa), element >> 24);
    std::memcpy(&element, &value, sizeof value);
}

void apply_filter(const Field& filter, std::size_t stride, Bytes& bytes) {
    const std::string& name = filter.text();
    if (name == "OCTAHEDRAL" && stride == 4) {
        for_each_element<std::array<std::int8_t, 4>>(bytes, unfold_octahedron<std::int8_t>);
    } else if (name == "OCTAHEDRAL" && stride == 8) {
        for_each_element<std::array<std::int16_t, 4>>(bytes, unfold_octahedron<std::int16_t>);
    } else if (name == "QUATERNION" && stride == 8) {
        for_each_element<std::array<std::int16_t, 4>>(bytes, complete_quaternion);
    } else if (name == "EXPONENTIAL") {
        for_each_element<std::int32_t>(bytes, expand_exponent);
    } else if (!name.empty() && name != "NONE") {
        throw filter.wrong("a filter that suits the stride");
    }
}

}  // namespace

Bytes decode_meshopt(const Field& extension, std::string_view compressed) {
    const std::string& mode = extension["mode"].text();
    const std::size_t stride = extension["byteStride"].count();
    const std::size_t count = extension["count"].count();

    // The library aborts on arguments that it does not expect.
    const bool index_sized = stride == 2 || stride == 4;
    decltype(&meshopt_decodeVertexBuffer) decode = nullptr;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
        decode = meshopt_decodeVertexBuffer;
    } else if (mode == "TRIANGLES" && index_sized && count % 3 == 0) {
        decode = meshopt_decodeIndexBuffer;
    } else if (mode == "INDICES" && index_sized) {
        decode = meshopt_decodeIndexSequence;
    }
    if (decode == nullptr)
        throw damaged(extension.path() + " has a mode, stride and count that do not go together");

    constexpr std::size_t best_ratio = 64;  // No codec packs tighter.
    if (count * stride > std::min(compressed.size() * best_ratio, limits::file_bytes)) {
        throw damaged(extension.path() + " claims more data than it can hold");
    }
    Bytes bytes(count * stride, '\0');
    const auto* source = reinterpret_cast<const unsigned char*>(compressed.data());
    if (decode(bytes.data(), count, stride, source, compressed.size()) != 0) {
        throw damaged(extension.path() + " cannot be decompressed");
    }
    apply_filter(extension["filter"], stride, bytes);
    return bytes;
}

}  // namespace dotbake::gltf
