#include "support/baking.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "support/folders.h"

namespace dotbake {

std::ostream& operator<<(std::ostream& out, Rgba color) {
    return out << hex_color(color) << '/' << int{color.a};
}

std::ostream& operator<<(std::ostream& out, const Rect& rect) {
    return out << '(' << rect.left << ", " << rect.top << ") to (" << rect.right << ", "
               << rect.bottom << ')';
}

namespace test {
namespace {

Image cut_frame(const Image& page, const Json& entry) {
    const Json& at = entry["frame"];
    const Rect area{at["x"], at["y"], at["x"].get<int>() + at["w"].get<int>(),
                    at["y"].get<int>() + at["h"].get<int>()};
    Image stored = cropped(page, area);
    std::ranges::replace_if(
        stored.cells, [](Rgba pixel) { return pixel.a == 0; }, Rgba{});
    const int width = entry["sourceSize"]["w"];
    const int height = entry["sourceSize"]["h"];
    const auto left = static_cast<int>(-std::lround(entry["anchor"]["x"].get<double>() * width));
    const auto top = static_cast<int>(-std::lround(entry["anchor"]["y"].get<double>() * height));
    const glm::ivec2 corner(left + entry["spriteSourceSize"]["x"].get<int>(),
                            top + entry["spriteSourceSize"]["y"].get<int>());
    stored.rect = {corner.x, corner.y, corner.x + area.width(), corner.y + area.height()};
    return cropped(stored, {left, top, left + width, top + height});
}

void read_page(const Json& page, BakedSheet& sheet) {
    if (sheet.meta.is_null()) sheet.meta = page["meta"];
    const Image image = decode_image(sheet.baked.files.at(page["meta"]["image"]), "page", "");
    for (const Json& tag : page["meta"]["frameTags"]) {
        BakedStrip& strip = sheet.strips.emplace_back();
        strip.tag = tag;
        for (int i = tag["from"]; i <= tag["to"]; ++i) {
            strip.entries.push_back(page["frames"][i]);
            strip.frames.push_back(cut_frame(image, page["frames"][i]));
        }
    }
}

}  // namespace

Options operator+(Options a, const Options& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

const BakedStrip& BakedSheet::strip(const std::string& tag_name) const {
    const auto found = std::ranges::find_if(
        strips, [&](const BakedStrip& one) { return one.tag["name"] == tag_name; });
    if (found == strips.end()) throw std::out_of_range("the sheet has no tag " + tag_name);
    return *found;
}

Job make_job(const std::filesystem::path& input, const Options& options) {
    Job job{.inputs = {input}};
    for (const std::string& option : options)
        job.overrides.push_back(
            {option.substr(0, option.find('=')), option.substr(option.find('=') + 1), ""});
    return job;
}

BakedSheet read_sheet(const Baked& baked) {
    BakedSheet sheet{.baked = baked};
    for (const auto& [name, contents] : sheet.baked.files) {
        if (name.ends_with(".json")) read_page(Json::parse(contents), sheet);
    }
    return sheet;
}

BakedSheet bake_file(const std::filesystem::path& input, const Options& options) {
    return read_sheet(bake_in_memory(make_job(input, options)));
}

BakedSheet bake_model(const GltfDocument& document, const Options& options) {
    ScratchFolder folder;
    return bake_file(folder.write("model.glb", document.glb()), options);
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

int count_opaque(const Image& image) {
    return static_cast<int>(
        std::ranges::count_if(image.cells, [](Rgba pixel) { return pixel.a != 0; }));
}

std::set<std::uint32_t> colors_of(const Image& image) {
    std::set<std::uint32_t> colors;
    for (const Rgba pixel : image.cells) {
        if (pixel.a != 0) colors.insert(pixel.word());
    }
    return colors;
}

Image drawing_of(const Image& image) {
    Image drawing = cropped(image, opaque_bounds(image));
    drawing.rect = {0, 0, drawing.width(), drawing.height()};
    return drawing;
}

}  // namespace test
}  // namespace dotbake
