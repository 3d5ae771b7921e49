// The table of settings, from which recipes, flags, checks, help and the reference all come.
#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "recipe/settings.h"

namespace dotbake {

// Where a key may stand. A row holds a set of these.
enum Scope : unsigned {
    in_recipe = 1,
    in_clip = 2,
    in_part = 4,
    in_color = 8,
    in_morph = 16,
    in_attach = 32,
};

// Stores the index of one of a row's choices into an enum.
using ChoiceSetter = void (*)(Settings&, int);

template <typename... Types>
using MemberOf = std::variant<ChoiceSetter, Types Settings::*...>;

using SettingField =
    MemberOf<bool, int, double, glm::vec3, Word, FileWord, std::optional<bool>, std::optional<int>,
             std::optional<double>, std::optional<glm::vec3>, std::optional<Rgba>,
             std::optional<CellSize>, std::vector<double>, std::vector<Rgba>, std::vector<Word>,
             std::vector<FileWord>, std::vector<Direction>>;

struct Setting {
    std::string_view key;
    std::string_view flag;  // With its argument, as in "--fps N". Empty if there is none.
    SettingField field;
    std::string_view fallback;  // The default, written as on the command line.
    std::string_view help;
    double least = -1e9;
    double most = 1e9;
    std::string_view choices;   // Separated by commas, in the order of the enum.
    std::string_view replaces;  // Keys that go back to their defaults when this one is set.
    unsigned scopes = in_recipe;
};

std::span<const Setting> setting_table();

// Requires a key of the table.
const Setting& setting_named(std::string_view key);

}  // namespace dotbake
