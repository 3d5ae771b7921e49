#include "image/deflate.h"

#include <libdeflate.h>

#include <memory>

namespace dotbake {

Bytes zlib_compress(const void* data, std::size_t size) {
    constexpr int level = 4;  // Higher levels take far longer to save a few percent.
    thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>
        compressor(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    // Left uninitialized, the room for the worst case costs no memory until it is used.
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    const auto buffer = std::make_unique_for_overwrite<char[]>(room);  // NOLINT(*-avoid-c-arrays)
    return {buffer.get(),
            libdeflate_zlib_compress(compressor.get(), data, size, buffer.get(), room)};
}

}  // namespace dotbake
