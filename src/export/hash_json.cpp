// TexturePacker's shapes, whose frames have names that are unique across pages: a hash for each
// page, linked as PixiJS expects, and one multi-atlas for Phaser.
#include <fmt/format.h>

#include "base/text.h"
#include "export/engine_files.h"
#include "export/json_parts.h"
#include "export/placements.h"

namespace dotbake {
namespace {

// A dot follows the sheet's name, where the array shape's files have "-", "_" or their extension.
std::string hash_file(const Sheet& sheet, std::size_t page, const Plane& plane) {
    return fmt::format("{}.hash{}{}.json", sheet.name, page == 0 ? "" : fmt::format("-{}", page),
                       plane.suffix());
}

std::vector<std::string> frame_names(const std::string& texture, const Strip& strip, int first,
                                     std::size_t count) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < count; ++i)
        names.push_back(quoted_string(fmt::format("{}/{}/{}", texture, strip.tag(), first + i)));
    return names;
}

// Whole clips, whichever pages their frames lie on.
std::string all_animations(const Sheet& sheet, const std::string& texture) {
    std::vector<std::string> animations;
    for (const Strip& strip : sheet.strips) {
        animations.push_back(phaser_animation(texture + "/" + strip.tag(), texture, strip, 0,
                                              frame_names(texture, strip, 0, strip.frames.size())));
    }
    return fmt::format(" \"anims\": [\n{}\n ],\n", json_lines(animations));
}

struct PageLists {
    std::vector<std::string> hash;
    std::vector<std::string> array;
    std::vector<std::string> clips;
};

PageLists list_page(const Sheet& sheet, const Page& page, const std::string& texture) {
    const std::vector<std::string> members = frame_members(sheet, page);
    PageLists lists;
    for (const Run& run : page.runs) {
        const Strip& strip = sheet.strips[run.strip];
        const auto names = frame_names(texture, strip, run.first_frame, run.slots.size());
        for (const std::string& name : names) {
            const std::string& frame = members[lists.hash.size()];
            lists.hash.push_back(fmt::format("  {}: {{{}}}", name, frame));
            lists.array.push_back(fmt::format(R"(   {{"filename":{},{}}})", name, frame));
        }
        lists.clips.push_back(
            fmt::format("  {}: [{}]", quoted_string(strip.tag()), fmt::join(names, ",")));
    }
    return lists;
}

std::string links_to_later_pages(const Sheet& sheet, const Plane& plane) {
    std::vector<std::string> files;
    for (std::size_t page = 1; page < sheet.pages.size(); ++page)
        files.push_back(quoted_string(hash_file(sheet, page, plane)));
    return fmt::format("  \"related_multi_packs\": [{}],\n", fmt::join(files, ", "));
}

std::string phaser_texture(const Sheet& sheet, const Page& page, const Plane& plane,
                           const PageLists& lists) {
    const Plane* const normals = normals_of(sheet, plane);
    return fmt::format(
        "  {{\"image\": {}{}, \"frames\": [\n{}\n  ]}}", quoted_string(png_name(page, plane)),
        normals == nullptr ? "" : R"(, "normalMap": )" + quoted_string(png_name(page, *normals)),
        json_lines(lists.array));
}

void write_plane(const Sheet& sheet, const Plane& plane, const WriteFile& write) {
    const std::string texture = sheet.name + plane.suffix();
    const std::string animations = all_animations(sheet, texture);
    std::vector<std::string> textures;
    for (std::size_t page = 0; page < sheet.pages.size(); ++page) {
        const PageLists lists = list_page(sheet, sheet.pages[page], texture);
        write(hash_file(sheet, page, plane),
              fmt::format("{{\n \"frames\": {{\n{}\n }},\n \"animations\": {{\n{}\n }},\n"
                          "{} \"meta\": {{\n{}{}\n }}\n}}\n",
                          json_lines(lists.hash), json_lines(lists.clips),
                          page == 0 ? animations : "",
                          page == 0 ? links_to_later_pages(sheet, plane) : "",
                          meta_members(sheet, page, plane)));
        textures.push_back(phaser_texture(sheet, sheet.pages[page], plane, lists));
    }

    // The file is also a pack that lists itself twice, so one call loads pictures and clips.
    const std::string file = fmt::format("{}.phaser{}.json", sheet.name, plane.suffix());
    write(file,
          fmt::format(R"({{
 "pack": {{"files": [
  {{"type": "multiatlas", "key": {0}, "url": {2}}},
  {{"type": "animation", "key": {1}, "url": {2}}}
 ]}},
 "textures": [
{3}
 ],
{4} "meta": {{"app": "dotbake", "mirrored": [{5}]}}
}}
)",
                      quoted_string(texture), quoted_string(texture + "/anims"),
                      quoted_string(file), json_lines(textures), animations, flips_json(sheet)));
}

}  // namespace

void write_hash_json(const Sheet& sheet, const WriteFile& write) {
    for (const Plane& plane : color_planes(sheet)) write_plane(sheet, plane, write);
}

}  // namespace dotbake
