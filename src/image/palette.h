// Palettes: read from the formats that artists share, built in by name, and searched.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/color.h"

namespace dotbake {

using Palette = std::vector<Rgba>;  // Opaque, distinct, in the artist's order.

// Reads .hex, .gpl, .pal (JASC or RIFF), Paint.NET .txt or an image, told apart by content.
Palette parse_palette(std::string_view bytes, const std::string& place);

// Removes repeats and transparent entries, and refuses a palette that is empty or past the limit.
Palette checked_palette(const std::vector<Rgba>& colors, const std::string& place);

std::optional<Palette> built_in_palette(std::string_view name);
std::vector<std::string> built_in_palette_names();

// The palette as a file: .gpl, .pal, .txt or .png by `extension`, and otherwise .hex.
std::string encode_palette(const Palette& palette, std::string_view extension);

}  // namespace dotbake
