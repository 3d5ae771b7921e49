#include "gltf/field.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/names.h"

namespace dotbake::gltf {
namespace {

using nlohmann::json;

std::optional<std::string> path_to(const json& from, const json* target) {
    if (&from == target) return "";
    if (!from.is_structured()) return {};
    for (const auto& item : from.items()) {
        if (const auto rest = path_to(item.value(), target)) {
            return (from.is_array() ? "[" + item.key() + "]" : "." + item.key()) + *rest;
        }
    }
    return {};
}

}  // namespace

Error damaged(const std::string& cause) {
    return {"", cause, "The file is damaged. Export it again from your modelling program."};
}

Field Field::child(const json* value, std::string_view key) const {
    Field field = *this;
    field.value_ = value != nullptr && !value->is_null() ? value : nullptr;
    if (value_ != nullptr && !field) {
        field.last_present_ = value_;
        field.absent_key_ = key;
    }
    return field;
}

Field Field::operator[](std::string_view key) const {
    if (value_ == nullptr) return *this;
    if (!value_->is_object()) throw wrong("an object");
    const auto found = value_->find(key);
    return child(found == value_->end() ? nullptr : &*found, key);
}

Field Field::at(std::size_t index) const {
    return child(index < size() ? &(*value_)[index] : nullptr, "(element)");
}

Field Field::extension(std::string_view name) const {
    return (*this)["extensions"][name];
}

std::size_t Field::size() const {
    if (value_ == nullptr) return 0;
    if (!value_->is_array()) throw wrong("a list");
    return value_->size();
}

std::vector<Field> Field::elements() const {
    std::vector<Field> fields;
    fields.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) fields.push_back(at(i));
    return fields;
}

std::vector<std::string> Field::keys() const {
    if (value_ == nullptr) return {};
    if (!value_->is_object()) throw wrong("an object");
    std::vector<std::string> keys;
    for (const auto& item : value_->items()) keys.push_back(item.key());
    return keys;
}

std::size_t Field::count() const {
    constexpr double largest = 1e12;  // Leaves room to multiply by a stride.
    const double number = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
    if (number < 0 || number > largest ||
        number != static_cast<double>(static_cast<std::size_t>(number))) {
        throw wrong("a whole number");
    }
    return static_cast<std::size_t>(number);
}

std::size_t Field::count_or(std::size_t fallback) const {
    return *this ? count() : fallback;
}

int Field::index_below(std::size_t size) const {
    const std::size_t index = count();
    if (index >= size) {
        throw damaged(fmt::format("{} refers to item {} of a list of {}", path(), index, size));
    }
    return static_cast<int>(index);
}

int Field::optional_index_below(std::size_t size) const {
    return *this ? index_below(size) : -1;
}

float Field::number_or(float fallback) const {
    if (value_ == nullptr) return fallback;
    if (!value_->is_number() ||
        std::abs(value_->get<double>()) > std::numeric_limits<float>::max()) {
        throw wrong("a number of ordinary size");
    }
    return value_->get<float>();
}

bool Field::flag() const {
    if (value_ != nullptr && !value_->is_boolean()) throw wrong("true or false");
    return value_ != nullptr && value_->get<bool>();
}

bool Field::is_object() const {
    return value_ != nullptr && value_->is_object();
}

bool Field::is_list() const {
    return value_ != nullptr && value_->is_array();
}

bool Field::is_text() const {
    return value_ != nullptr && value_->is_string();
}

const std::string& Field::text() const {
    static const std::string none;
    if (value_ == nullptr) return none;
    if (!is_text()) throw wrong("text");
    return value_->get_ref<const std::string&>();
}

std::string Field::path() const {
    std::string path = path_to(*root_, value_ != nullptr ? value_ : last_present_).value_or("");
    if (value_ == nullptr) path += fmt::format(".{}", absent_key_);
    return path.empty() ? "the document" : path.substr(1);
}

Error Field::wrong(const std::string& expected) const {
    if (value_ == nullptr) return damaged(path() + " is missing");
    const std::string found = value_->dump(-1, ' ', true).substr(0, 60);
    return damaged(fmt::format("{} is {}, but must be {}", path(), found, expected));
}

std::vector<std::string> element_names(const Field& list, std::string_view prefix) {
    std::vector<std::string> names;
    for (const Field& element : list.elements()) names.push_back(element["name"].text());
    complete_names(names, prefix);
    return names;
}

}  // namespace dotbake::gltf
