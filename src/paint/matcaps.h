// The built-in matcaps, drawn from formulas.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.h"

namespace dotbake {

std::optional<Image> built_in_matcap(std::string_view name);
std::vector<std::string> built_in_matcap_names();

}  // namespace dotbake
