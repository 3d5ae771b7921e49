// Godot 4: a SpriteFrames resource, and a scene of one AnimatedSprite2D that uses it.
#include <fmt/format.h>

#include "base/text.h"
#include "export/engine_files.h"
#include "export/godot_parts.h"
#include "export/placements.h"

namespace dotbake {
namespace {

std::string page_resources(const Sheet& sheet, const Plane& plane, const Plane* normals) {
    std::string files;
    std::string pairs;
    for (std::size_t page = 0; page < sheet.pages.size(); ++page) {
        const auto add_file = [&](const Plane& picture, std::string_view kind) {
            files += fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"{}_{}\"]\n",
                                 quoted_string(png_name(sheet.pages[page], picture)), kind, page);
        };
        add_file(plane, "page");
        if (normals == nullptr) continue;
        add_file(*normals, "normal");
        pairs += fmt::format(R"(
[sub_resource type="CanvasTexture" id="lit_{0}"]
diffuse_texture = ExtResource("page_{0}")
normal_texture = ExtResource("normal_{0}")
)",
                             page);
    }
    return files + pairs;
}

std::string clip_entry(const GodotClip& clip) {
    std::vector<std::string> frames;
    for (std::size_t i = 0; i < clip.textures.size(); ++i) {
        frames.push_back(
            fmt::format("{{\n\"duration\": {}.0,\n\"texture\": SubResource(\"frame_{}\")\n}}",
                        clip.beats.of_frame[i], clip.textures[i]));
    }
    return fmt::format(
        "{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &{},\n\"speed\": {:.4f}\n}}",
        fmt::join(frames, ", "), clip.loop, clip.quoted_name, clip.beats.per_second);
}

std::string resource(const Sheet& sheet, const Plane& plane, const GodotFrames& frames) {
    const Plane* const normals = normals_of(sheet, plane);
    std::string text =
        "[gd_resource type=\"SpriteFrames\" format=3]\n\n" + page_resources(sheet, plane, normals);
    for (std::size_t i = 0; i < frames.textures.size(); ++i) {
        text += fmt::format(
            "\n[sub_resource type=\"AtlasTexture\" id=\"frame_{}\"]\natlas = {}_{}\")\n{}", i,
            normals == nullptr ? "ExtResource(\"page" : "SubResource(\"lit",
            frames.textures[i].page, frames.textures[i].geometry);
    }
    std::vector<std::string> clips;
    for (const GodotClip& clip : frames.clips) clips.push_back(clip_entry(clip));
    return text + fmt::format("\n[resource]\nanimations = [{}]\n", fmt::join(clips, ", "));
}

}  // namespace

void write_godot4(const Sheet& sheet, const WriteFile& write) {
    const GodotFrames frames = godot_frames(sheet);
    for (const Plane& plane : color_planes(sheet)) {
        const std::string stem = sheet.name + plane.suffix();
        write(stem + ".tres", resource(sheet, plane, frames));
        // Filter 1 is nearest.
        write(stem + ".tscn", fmt::format(R"([gd_scene format=3]

[ext_resource type="SpriteFrames" path={} id="frames"]

[node name={} type="AnimatedSprite2D"]
texture_filter = 1
sprite_frames = ExtResource("frames")
animation = &{}
{})",
                                          quoted_string(stem + ".tres"), godot_node_name(stem),
                                          frames.clips[0].quoted_name, godot_pivot(sheet)));
    }
}

}  // namespace dotbake
