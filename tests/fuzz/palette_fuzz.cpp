// Palettes in the text formats and RIFF. What is read must survive being written.
#include "image/palette.h"
#include "target.h"

namespace dotbake::fuzz {
namespace {

void parse(std::string_view file) {
    // Images go to decoders that are not ours.
    if (file.starts_with("\x89PNG") || file.starts_with("\xFF\xD8") || file.find("WEBP") == 8)
        return;
    const Palette palette = parse_palette(file, "palette");
    for (const char* extension : {".hex", ".gpl", ".pal", ".txt"})
        require(parse_palette(encode_palette(palette, extension), "copy") == palette);
}

}  // namespace
}  // namespace dotbake::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return dotbake::fuzz::try_input(data, size, dotbake::fuzz::parse);
}
