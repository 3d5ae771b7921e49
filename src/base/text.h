// Small operations on UTF-8 text that do not depend on the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dotbake {

std::string ascii_lower(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

// Splits at every character of `separators`, and trims each piece. Empty pieces are dropped.
std::vector<std::string> split(std::string_view text, std::string_view separators);

// The lower-case words of a name: "leftHand_IK2" gives left, hand, ik.
std::vector<std::string> words_of(std::string_view name);

// A finite decimal number that fills all of `text`.
std::optional<double> parse_number(std::string_view text);

// Spells out control characters, so that a name cannot drive the terminal.
std::string printable(std::string_view text);

// A double-quoted string that is valid in both JSON and TOML.
std::string quoted_string(std::string_view text);

// One word that a POSIX shell passes on unchanged.
std::string shell_word(std::string_view text);

// "1 clip", "2 clips".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace dotbake
