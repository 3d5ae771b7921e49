#include "image/png.h"

#include <libdeflate.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>

#include "image/color_index.h"
#include "image/deflate.h"

namespace dotbake {
namespace {

constexpr int indexed_type = 3;
constexpr int rgba_type = 6;

Bytes big_endian(std::size_t value, int bytes = 4) {
    Bytes out;
    for (int i = bytes - 1; i >= 0; --i) out += static_cast<char>(value >> (8 * i));
    return out;
}

void add_chunk(Bytes& file, std::string_view type, std::string_view data) {
    file += big_endian(data.size());
    const std::size_t start = file.size();
    file += type;
    file += data;
    file += big_endian(libdeflate_crc32(0, &file[start], file.size() - start));
}

// With no colours the file is RGBA.
Bytes start_file(int width, int height, std::span<const Rgba> colors) {
    Bytes file = "\x89PNG\r\n\x1A\n";
    const int type = colors.empty() ? rgba_type : indexed_type;
    add_chunk(file, "IHDR",
              big_endian(width) + big_endian(height) + big_endian(8, 1) + big_endian(type, 1) +
                  big_endian(0, 3));
    Bytes triples;
    Bytes alphas;
    for (const Rgba color : colors) {
        triples +=
            {static_cast<char>(color.r), static_cast<char>(color.g), static_cast<char>(color.b)};
        alphas += static_cast<char>(color.a);
    }
    alphas.resize(alphas.find_last_not_of('\xFF') + 1);
    if (!triples.empty()) add_chunk(file, "PLTE", triples);
    if (!alphas.empty()) add_chunk(file, "tRNS", alphas);
    return file;
}

Image extruded(const Image& image, const Rect& source, int by) {
    Image result(grown(source, by));
    for (int y = result.rect.top; y < result.rect.bottom; ++y) {
        for (int x = result.rect.left; x < result.rect.right; ++x) {
            result.at(x, y) = image.at_or(std::clamp(x, source.left, source.right - 1),
                                          std::clamp(y, source.top, source.bottom - 1));
        }
    }
    return result;
}

using Rows = std::vector<std::uint8_t>;  // Each after a filter byte of 0.

// Calls `copy(pixels, destination)` for each row of each stamp, until it returns false.
template <typename Copy>
bool lay_stamps(std::span<const Stamp> stamps, std::size_t stride, std::size_t pixel_bytes,
                Rows& rows, Copy copy) {
    for (const Stamp& stamp : stamps) {
        Image edged = stamp.slot.empty() ? Image() : with_bleed(*stamp.image, stamp.slot);
        if (stamp.extrude > 0) edged = extruded(edged, stamp.slot, stamp.extrude);
        const Image& image = stamp.slot.empty() ? *stamp.image : edged;
        const Rect& area = image.rect;
        for (int y = area.top; y < area.bottom; ++y) {
            const std::span pixels(&image.at(area.left, y), area.width());
            if (!copy(pixels,
                      &rows[(stamp.y + y) * stride + 1 + (stamp.x + area.left) * pixel_bytes]))
                return false;
        }
    }
    return true;
}

// Nothing if there are too many colours.
std::optional<Rows> indexed_rows(int width, int height, std::span<const Stamp> stamps,
                                 ColorIndex& index) {
    const int transparent = index.index_of({});
    if (transparent < 0) return {};
    const std::size_t stride = width + 1;
    Rows rows(stride * height, static_cast<std::uint8_t>(transparent));
    for (int y = 0; y < height; ++y) rows[y * stride] = 0;
    if (!lay_stamps(stamps, stride, 1, rows, [&](std::span<const Rgba> pixels, std::uint8_t* to) {
            return index.translate(pixels, to);
        }))
        return {};
    return rows;
}

Rows rgba_rows(int width, int height, std::span<const Stamp> stamps) {
    const std::size_t stride = width * sizeof(Rgba) + 1;
    Rows rows(stride * height);
    lay_stamps(stamps, stride, sizeof(Rgba), rows,
               [](std::span<const Rgba> pixels, std::uint8_t* to) {
                   std::memcpy(to, pixels.data(), pixels.size_bytes());
                   return true;
               });
    return rows;
}

Bytes encode_rows(int width, int height, const Rows& rows, std::span<const Rgba> colors) {
    Bytes file = start_file(width, height, colors);
    add_chunk(file, "IDAT", zlib_compress(rows.data(), rows.size()));
    add_chunk(file, "IEND", "");
    return file;
}

Bytes encode_rgba(int width, int height, const Rows& rows) {
    // stb works on a copy, which for a whole page would double the peak of memory.
    constexpr std::size_t most_copied_bytes = std::size_t{16} << 20;
    if (rows.size() > most_copied_bytes) return encode_rows(width, height, rows, {});
    // Filters only slow a sprite sheet down, and make it larger.
    [[maybe_unused]] static const int unfiltered = stbi_write_force_png_filter = 0;
    Bytes file;
    const auto append = [](void* to, void* data, int size) {
        static_cast<Bytes*>(to)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &file, width, height, 4, &rows[1], 4 * width + 1) == 0)
        throw std::bad_alloc();
    return file;
}

Stamp at_origin(const Image& image) {
    return {&image, -image.rect.left, -image.rect.top};
}

// The delay is a fraction of two 16-bit numbers.
Bytes frame_control(int sequence, const TimedImage& frame) {
    int ticks = frame.duration_ms;
    int per_second = 1000;
    while (ticks > 0xFFFF && per_second > 1) {
        ticks /= 10;
        per_second /= 10;
    }
    return big_endian(sequence) + big_endian(frame.image.width()) +
           big_endian(frame.image.height()) + big_endian(0) + big_endian(0) +
           big_endian(std::min(ticks, 0xFFFF), 2) + big_endian(per_second, 2) + big_endian(0, 2);
}

}  // namespace

Bytes encode_png(int width, int height, std::span<const Stamp> stamps, const Palette& palette,
                 const std::function<void()>& release) {
    for (const bool keeps_bleed : {true, false}) {
        ColorIndex index(palette, keeps_bleed);
        const auto rows = indexed_rows(width, height, stamps, index);
        if (!rows) continue;
        release();
        return encode_rows(width, height, *rows, index.colors());
    }
    const Rows rows = rgba_rows(width, height, stamps);
    release();
    return encode_rgba(width, height, rows);
}

Bytes encode_png(const Image& image, const Palette& palette) {
    const Stamp stamp = at_origin(image);
    return encode_png(image.width(), image.height(), {&stamp, 1}, palette);
}

Bytes encode_apng(std::span<const TimedImage> frames, bool loop, const Palette& palette) {
    const int width = frames[0].image.width();
    const int height = frames[0].image.height();
    ColorIndex index(palette);
    std::vector<Bytes> packed;
    for (const TimedImage& frame : frames) {
        const Stamp stamp = at_origin(frame.image);
        const auto rows = indexed_rows(width, height, {&stamp, 1}, index);
        if (!rows) break;
        packed.push_back(zlib_compress(rows->data(), rows->size()));
    }
    const bool indexed = packed.size() == frames.size();
    if (!indexed) {
        packed.clear();
        for (const TimedImage& frame : frames) {
            const Stamp stamp = at_origin(frame.image);
            const Rows rows = rgba_rows(width, height, {&stamp, 1});
            packed.push_back(zlib_compress(rows.data(), rows.size()));
        }
    }
    Bytes file =
        start_file(width, height, indexed ? std::span(index.colors()) : std::span<const Rgba>());
    add_chunk(file, "acTL", big_endian(frames.size()) + big_endian(loop ? 0 : 1));
    int sequence = 0;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        add_chunk(file, "fcTL", frame_control(sequence++, frames[i]));
        i == 0 ? add_chunk(file, "IDAT", packed[i])
               : add_chunk(file, "fdAT", big_endian(sequence++) + packed[i]);
    }
    add_chunk(file, "IEND", "");
    return file;
}

}  // namespace dotbake
