// Compression, as PNG wants it.
#pragma once

#include <cstddef>

#include "base/files.h"

namespace dotbake {

Bytes zlib_compress(const void* data, std::size_t size);

}  // namespace dotbake
