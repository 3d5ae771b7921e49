// Bakes through the public API, and reads the result back as a game would.
#pragma once

#include <filesystem>
#include <ostream>
#include <set>
#include <string>
#include <vector>

#include "dotbake/dotbake.h"
#include "image/image.h"
#include "support/models.h"

namespace dotbake {

std::ostream& operator<<(std::ostream& out, Rgba color);
std::ostream& operator<<(std::ostream& out, const Rect& rect);

namespace test {

// Each is KEY=VALUE, as for --set.
using Options = std::vector<std::string>;
Options operator+(Options a, const Options& b);

// One direction, from the front, at 10 pixels to the metre. The world's (x, y) is then the
// pixel (10 x, -10 y) of a frame.
inline const Options front_view{"camera.view=front", "camera.pixels_per_meter=10"};

// The surface's own colours, and nothing else.
inline const Options bare{"style=unlit", "style.outline=none", "animation.steady=off"};

struct BakedStrip {  // NOLINT(bugprone-exception-escape): only Json's destructor, which may
                     // allocate.
    Json tag;        // Its entry in meta.frameTags.
    std::vector<Json> entries;  // Its entries in frames.
    std::vector<Image> frames;  // Whole cells, with the anchor at the corner of pixel (0, 0).
};

struct BakedSheet {
    Baked baked;
    Json meta;                       // Of the first page.
    std::vector<BakedStrip> strips;  // Of all pages.

    [[nodiscard]] const Image& first_frame() const { return strips.at(0).frames.at(0); }
    [[nodiscard]] const BakedStrip& strip(const std::string& tag_name) const;
};

Job make_job(const std::filesystem::path& input, const Options& options);
BakedSheet read_sheet(const Baked& baked);
BakedSheet bake_file(const std::filesystem::path& input, const Options& options = {});
BakedSheet bake_model(const GltfDocument& document, const Options& options = {});

// The text of the `Error` that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

bool contains(const std::string& text, const std::string& part);
int count_opaque(const Image& image);
std::set<std::uint32_t> colors_of(const Image& image);  // The opaque ones, as words.

// The opaque part, moved to the origin, so that drawings compare wherever they lie.
Image drawing_of(const Image& image);

}  // namespace test
}  // namespace dotbake
