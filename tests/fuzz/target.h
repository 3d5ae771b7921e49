// What every fuzz target shares. An `Error` is a clean refusal; anything else is a finding.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "dotbake/error.h"

namespace dotbake::fuzz {

inline void require(bool promise) {
    if (!promise) std::abort();
}

template <typename Parse>
int try_input(const std::uint8_t* data, std::size_t size, Parse parse) {
    try {
        parse(std::string_view(reinterpret_cast<const char*>(data), size));
    } catch (const Error& error) {
        require(!error.message().cause.empty() && !error.message().remedy.empty());
    }
    return 0;
}

}  // namespace dotbake::fuzz
