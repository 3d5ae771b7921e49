// A place in a glTF document, read with checks. An error names the path that led to it.
#pragma once

#include <cstddef>
#include <glm/glm.hpp>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "dotbake/error.h"

namespace dotbake::gltf {

// An error for a file that breaks the format. The loader adds the file's name.
Error damaged(const std::string& cause);

class Field {
public:
    explicit Field(const nlohmann::json& root) : root_(&root), value_(&root) {}

    // A member or element that is not there gives an absent field, and so do its own members.
    Field operator[](std::string_view key) const;
    [[nodiscard]] Field at(std::size_t index) const;
    [[nodiscard]] Field extension(std::string_view name) const;
    explicit operator bool() const { return value_ != nullptr; }

    [[nodiscard]] std::size_t size() const;  // Of an array; 0 when absent.
    [[nodiscard]] std::vector<Field> elements() const;
    [[nodiscard]] std::vector<std::string> keys() const;

    [[nodiscard]] std::size_t count() const;  // A whole number that must be there.
    [[nodiscard]] std::size_t count_or(std::size_t fallback) const;
    [[nodiscard]] int index_below(std::size_t size) const;
    [[nodiscard]] int optional_index_below(std::size_t size) const;  // -1 when absent.
    [[nodiscard]] float number_or(float fallback) const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] const std::string& text() const;  // Empty when absent.

    // An array of exactly the fallback's length.
    template <int Length>
    [[nodiscard]] glm::vec<Length, float> vector_or(glm::vec<Length, float> fallback) const {
        if (*this && size() != Length)
            throw wrong("a list of " + std::to_string(Length) + " numbers");
        for (int i = 0; i < Length; ++i) fallback[i] = at(i).number_or(fallback[i]);
        return fallback;
    }

    [[nodiscard]] std::string path() const;  // Such as `meshes[2].primitives[0]`.
    [[nodiscard]] Error wrong(const std::string& expected) const;

private:
    [[nodiscard]] Field child(const nlohmann::json* value, std::string_view key) const;

    // Paths are worked out only for errors: a file can hold a million fields.
    const nlohmann::json* root_;
    const nlohmann::json* value_;
    const nlohmann::json* last_present_ = nullptr;
    std::string absent_key_;
};

// A distinct name for each element of a list: its own, or else `prefix_INDEX`.
std::vector<std::string> element_names(const Field& list, std::string_view prefix);

}  // namespace dotbake::gltf
