#include "image/palette.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/text.h"
#include "dotbake/error.h"
#include "image/image.h"
#include "image/png.h"

namespace dotbake {
namespace {

struct BuiltIn {
    std::string_view name;
    std::string_view colors;
};

// docs/look.md credits their authors.
constexpr std::array built_ins{BuiltIn{"pico-8",
                                       "000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 "
                                       "ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 ffccaa"},
                               BuiltIn{"game-boy", "0f380f 306230 8bac0f 9bbc0f"},
                               BuiltIn{"sweetie-16",
                                       "1a1c2c 5d275d b13e53 ef7d57 ffcd75 a7f070 38b764 257179 "
                                       "29366f 3b5dc9 41a6f6 73eff7 f4f4f4 94b0c2 566c86 333c57"},
                               BuiltIn{"ega",
                                       "000000 0000aa 00aa00 00aaaa aa0000 aa00aa aa5500 aaaaaa "
                                       "555555 5555ff 55ff55 55ffff ff5555 ff55ff ffff55 ffffff"},
                               BuiltIn{"grey-4", "000000 555555 aaaaaa ffffff"},
                               BuiltIn{"1-bit", "000000 ffffff"}};

struct Line {
    std::string_view text;
    int number = 0;
};

std::vector<Line> content_lines(std::string_view text) {
    std::vector<Line> lines;
    for (int number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = trim(text.substr(0, end));
        if (!line.empty() && !line.starts_with(';') && !line.starts_with("//"))
            lines.push_back({line, number});
        text.remove_prefix(
            std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    }
    return lines;
}

Error bad_line(const Line& line, const std::string& place, std::string_view expected) {
    return {fmt::format("{}:{}", place, line.number),
            fmt::format("\"{}\" is not a colour", line.text.substr(0, 60)),
            fmt::format("Write {}.", expected)};
}

// With `has_alpha`, a fourth number of 0 marks the transparent entry, which is no colour.
void read_decimal_row(const Line& line, const std::string& place, bool has_alpha,
                      std::vector<Rgba>& colors) {
    const std::vector<std::string> fields = split(line.text, " \t");
    const auto channel = [&](std::size_t i) {
        const double value = i < fields.size() ? parse_number(fields[i]).value_or(-1) : -1;
        if (value < 0 || value > 255 || value != static_cast<int>(value)) {
            throw bad_line(
                line, place,
                "red, green and blue as whole numbers from 0 to 255, with spaces between");
        }
        return static_cast<std::uint8_t>(value);
    };
    const Rgba color{channel(0), channel(1), channel(2), 255};
    if (!has_alpha || fields.size() < 4 || fields[3] != "0") colors.push_back(color);
}

std::vector<Rgba> read_gimp(const std::vector<Line>& lines, const std::string& place) {
    std::vector<Rgba> colors;
    bool has_alpha = false;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const std::string line = ascii_lower(lines[i].text);
        if (line.starts_with("channels:")) {
            has_alpha = line.ends_with("rgba");
        } else if (!line.starts_with('#') && !line.starts_with("name:") &&
                   !line.starts_with("columns:")) {
            read_decimal_row(lines[i], place, has_alpha, colors);
        }
    }
    return colors;
}

std::vector<Rgba> read_jasc(const std::vector<Line>& lines, const std::string& place) {
    constexpr std::size_t header_lines = 3;
    if (lines.size() < header_lines) return {};
    const std::optional<double> count = parse_number(lines[2].text);
    if (!count) {
        throw Error(fmt::format("{}:{}", place, lines[2].number),
                    "this line should give the number of colours",
                    "Start the file with three lines: JASC-PAL, 0100 and the count.");
    }
    std::vector<Rgba> colors;
    for (std::size_t i = header_lines; i < lines.size(); ++i)
        read_decimal_row(lines[i], place, true, colors);
    if (*count > static_cast<double>(lines.size() - header_lines)) {
        throw Error(fmt::format("{}:{}", place, lines[2].number),
                    "the palette has fewer colours than this line says",
                    "The file is cut short. Export it again, or mend the count.");
    }
    return colors;
}

// Eight digits are Paint.NET's AARRGGBB when bare, and the web's RRGGBBAA after #.
std::optional<Rgba> parse_hex_field(std::string_view field) {
    const bool bare = !field.starts_with('#');
    const std::string digits(field.substr(field.starts_with("0x") ? 2 : static_cast<int>(!bare)));
    if (digits.find('#') != std::string::npos) return {};
    // Three bare digits are more likely one channel of a decimal colour.
    if (digits.size() != 8)
        return bare && digits.size() == 3 ? std::nullopt : parse_hex_color(digits);
    const auto color = parse_hex_color(digits.substr(bare ? 2 : 0, 6));
    const auto alpha = parse_hex_color(digits.substr(bare ? 0 : 6, 2) + "0000");
    if (!color || !alpha) return {};
    return Rgba{color->r, color->g, color->b, alpha->r};
}

std::vector<Rgba> read_hex(const std::vector<Line>& lines, const std::string& place) {
    std::vector<Rgba> colors;
    for (const Line& line : lines) {
        if (line.text.starts_with("# ") || line.text == "#") continue;
        for (const std::string& field : split(line.text.substr(0, line.text.find(';')), " \t,")) {
            const std::optional<Rgba> color = parse_hex_field(field);
            if (!color) throw bad_line(line, place, "one colour a line, as RRGGBB");
            colors.push_back(*color);
        }
    }
    return colors;
}

std::vector<Rgba> read_riff(std::string_view bytes, const std::string& place) {
    constexpr std::size_t first = 24;
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
    const std::size_t count = bytes.size() < first ? 0 : byte(22) + 256 * byte(23);
    if (first + 4 * count > bytes.size())
        throw Error(place, "the file is cut short", "Export the palette again.");
    std::vector<Rgba> colors;
    for (std::size_t at = first; colors.size() < count; at += 4) {
        colors.push_back({byte(at), byte(at + 1), byte(at + 2), 255});
    }
    return colors;
}

std::vector<Rgba> read_colors(std::string_view bytes, const std::string& place) {
    if (bytes.starts_with("RIFF") && bytes.substr(4).find("PAL ") == 4)
        return read_riff(bytes, place);
    if (bytes.starts_with("\x89PNG") || bytes.starts_with("RIFF") ||
        bytes.starts_with("\xFF\xD8")) {
        return decode_image(bytes, place, place).cells;
    }
    if (bytes.find('\0') != std::string_view::npos) {
        throw Error(place, "this is UTF-16 text, or a binary format that dotbake does not read",
                    "Save the palette as UTF-8 .hex, .gpl, .pal or .txt, or as a PNG strip.");
    }
    const std::vector<Line> lines = content_lines(without_byte_order_mark(bytes));
    const std::string first = lines.empty() ? "" : ascii_lower(lines[0].text);
    if (first.starts_with("gimp palette")) return read_gimp(lines, place);
    return first.starts_with("jasc-pal") ? read_jasc(lines, place) : read_hex(lines, place);
}

}  // namespace

Palette checked_palette(const std::vector<Rgba>& colors, const std::string& place) {
    Palette palette;
    for (Rgba color : colors) {
        if (color.a == 0) continue;
        color.a = 255;
        if (std::ranges::find(palette, color) == palette.end()) palette.push_back(color);
        if (std::ssize(palette) > limits::palette_colors) {
            throw Error(place,
                        fmt::format("the palette has more than the limit of {} colours",
                                    limits::palette_colors),
                        "Reduce it in your paint program. A JPEG or a smoothly scaled strip gains "
                        "stray colours.");
        }
    }
    if (palette.empty())
        throw Error(place, "the palette has no colours", "List at least one, as RRGGBB.");
    return palette;
}

Palette parse_palette(std::string_view bytes, const std::string& place) {
    return checked_palette(read_colors(bytes, place), place);
}

std::optional<Palette> built_in_palette(std::string_view name) {
    const auto squashed = [](std::string_view text) {
        return fmt::format("{}", fmt::join(split(ascii_lower(text), "-_ "), ""));
    };
    for (const BuiltIn& palette : built_ins) {
        if (squashed(palette.name) == squashed(name)) return parse_palette(palette.colors, "");
    }
    return {};
}

std::vector<std::string> built_in_palette_names() {
    std::vector<std::string> names(built_ins.size());
    std::ranges::transform(built_ins, names.begin(), &BuiltIn::name);
    return names;
}

std::string encode_palette(const Palette& palette, std::string_view extension) {
    if (extension == ".png") {
        Image strip({0, 0, static_cast<int>(palette.size()), 1});
        strip.cells = palette;
        return encode_png(strip, palette);
    }
    std::string text;
    if (extension == ".gpl") text = "GIMP Palette\nName: dotbake\nColumns: 8\n#\n";
    if (extension == ".pal") text = fmt::format("JASC-PAL\r\n0100\r\n{}\r\n", palette.size());
    for (const Rgba color : palette) {
        const std::string hex = hex_color(color).substr(1);
        if (extension == ".gpl") {
            text += fmt::format("{:3} {:3} {:3}\t{}\n", color.r, color.g, color.b, hex);
        } else if (extension == ".pal") {
            text += fmt::format("{} {} {}\r\n", color.r, color.g, color.b);
        } else {
            text += (extension == ".txt" ? "ff" : "") + hex + "\n";
        }
    }
    return text;
}

}  // namespace dotbake
