#include "export/formats.h"

#include <algorithm>
#include <array>

#include "export/sheet_json.h"
#include "export/strip_files.h"

namespace dotbake {
namespace {

constexpr std::array formats{
    Format{.name = "sheet", .write_whole = write_sheet_json, .refers_to_pngs = true},
    Format{.name = "frames", .write_strip = write_frames},
    Format{.name = "gif", .write_strip = write_gif},
    Format{.name = "apng", .write_strip = write_apng},
};

}  // namespace

const Format* find_format(std::string_view name) {
    const auto* const found = std::ranges::find(formats, name, &Format::name);
    return found == formats.end() ? nullptr : found;
}

}  // namespace dotbake
