// The settings table as a page of documentation.
#pragma once

#include <string>

namespace dotbake {

// The text of docs/settings.md.
std::string settings_reference();

}  // namespace dotbake
