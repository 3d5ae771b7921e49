#include "image/palette.h"

#include <random>

#include "image/png.h"
#include "support/folders.h"
#include "support/reading.h"

namespace dotbake::test {

TEST_CASE("a palette gives the same colours, in order, in every format") {
    const std::string file =
        GENERATE("colors.hex", "colors.gpl", "colors.pal", "colors.txt", "riff.pal");
    CAPTURE(file);
    CHECK(
        parse_palette(contents_of(source_path("tests/fuzz/seeds/palette") / file), file) ==
        Palette{{26, 28, 44, 255}, {177, 62, 83, 255}, {255, 205, 117, 255}, {65, 166, 246, 255}});
}

TEST_CASE("a palette is read as people and their programs write it") {
    const std::string text = GENERATE(
        "\xEF\xBB\xBF"
        "C82828\r\n3250D2",
        "c82828\r3250d2\r", "# Two\n\n#c82828 ; red\n#3250d2\n", "0xc82828, 0x3250d2,",
        "c82828\n3250d2\nc82828", "00ffffff\nffc82828\nff3250d2", "#ffffff00 #c82828ff #3250d280",
        "GIMP Palette\nChannels: RGBA\n0 0 0 0 Clear\n200 40 40 255\n50 80 210 255 Blue",
        "GIMP Palette\n200 40 40 0\n50 80 210 1", "JASC-PAL\n0100\n2\n200 40 40 255\n50 80 210\n");
    CAPTURE(text);
    CHECK(parse_palette(text, "") == Palette{red, blue});
}

TEST_CASE("an enlarged strip gives each colour once, without its transparent pixels") {
    Image strip({0, 0, 3, 1});
    strip.cells = {blue, Rgba{}, red};
    CHECK(parse_palette(encode_png(enlarged(strip, 8), {}), "") == Palette{blue, red});
}

TEST_CASE("a damaged palette is refused at its line, and never read in part") {
    CHECK_REFUSED(parse_palette("c82828\n\n3250dz", "p"), "p:3: error: \"3250dz\" is not a colour");
    CHECK_REFUSED(parse_palette("200 140 140", "p"), "p:1: ");
    CHECK_REFUSED(parse_palette("zzc82828", "p"), "p:1: ");
    CHECK_REFUSED(parse_palette("GIMP Palette\n1 2 256", "p"), "p:2: ");
    CHECK_REFUSED(parse_palette("JASC-PAL\n0100\n2\n1 2 3", "p"), "fewer colours than this line");
    CHECK_REFUSED(parse_palette("JASC-PAL\n0100\n1 2 3\n4 5 6", "p"), "the number of colours");
    CHECK_REFUSED(parse_palette(std::string("c\0f\0", 4), "p"), "UTF-16");
    CHECK_REFUSED(parse_palette("; nothing", "p"), "no colours");
    const std::string riff = contents_of(source_path("tests/fuzz/seeds/palette/riff.pal"));
    CHECK_REFUSED(parse_palette(riff.substr(0, riff.size() - 4), "p"), "cut short");
}

TEST_CASE("a palette of up to 256 colours is read back as it was written") {
    std::mt19937 random(8);
    Palette palette;
    for (int i = 0; i < 256; ++i) {
        palette.push_back({static_cast<std::uint8_t>(random()), static_cast<std::uint8_t>(i),
                           static_cast<std::uint8_t>(random()), 255});
    }
    for (const char* extension : {".hex", ".gpl", ".pal", ".txt", ".png"})
        CHECK(parse_palette(encode_palette(palette, extension), "") == palette);
    palette.push_back(red);
    CHECK_REFUSED(checked_palette(palette, ""), "more than the limit of 256 colours");
}

TEST_CASE("a built-in palette is found however its name is spelt") {
    CHECK(built_in_palette("PICO8").value().size() == 16);
    CHECK(built_in_palette("1 bit") == Palette{black, white});
    CHECK(!built_in_palette("pico"));
}

TEST_CASE("an image that is cut short is refused by name") {
    const std::string file = GENERATE("tex a.png", "tex.webp");
    const std::string whole = contents_of(source_path("tests/cases") / file);
    CHECK(count_opaque(decode_image(whole, file, "")) > 0);
    for (std::size_t size = 0; size < whole.size() * 2 / 3; ++size)
        CHECK_REFUSED(decode_image(whole.substr(0, size), file, ""), file + "\" is damaged");
}

}  // namespace dotbake::test
