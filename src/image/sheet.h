// A bake's frames and where they lie, as the exporters see them.
#pragma once

#include <functional>
#include <glm/glm.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.h"
#include "image/palette.h"

namespace dotbake {

struct SheetFrame {
    double clip_seconds = 0;
    int duration_ms = 0;
    glm::vec2 travel_pixels{0};  // Removed since the clip's start: x right, y down.
    Cel cel;
};

// One clip from one direction.
struct Strip {
    std::string clip;    // As the model or the recipe has it.
    std::string folder;  // The clip's name, made safe for a file and distinct.
    std::string direction;
    double yaw_degrees = 0;
    bool loop = false;
    glm::vec3 travel{0};  // Over the whole clip, in the model's space and units.
    bool travel_removed = false;
    std::vector<SheetFrame> frames;

    [[nodiscard]] std::string tag() const { return folder + "_" + direction; }
};

// Consecutive frames of a strip on a page. They wrap into more rows after `columns`.
struct Run {
    int strip = 0;
    int first_frame = 0;
    int frames = 0;
    int column = 0;  // In cells.
    int row = 0;
    int columns = 0;

    [[nodiscard]] glm::ivec2 cell_of(int i) const {
        return {column + i % columns, row + i / columns};
    }
};

struct Page {
    int columns = 0;
    int rows = 0;
    std::vector<Run> runs;  // In the order of the strips.
};

// A direction that the game shows by flipping another.
struct Flip {
    std::string direction;
    double yaw_degrees = 0;
    std::string source;
};

struct Sheet {
    std::string name;
    Rect cell;  // Around the pivot.
    double pixels_per_meter = 0;
    double pitch_degrees = 0;
    glm::vec3 pivot{0};
    Palette palette;
    std::vector<Flip> flips;
    std::vector<Strip> strips;  // Only those being written hold their frames.
    std::vector<Page> pages;

    [[nodiscard]] std::string page_name(std::size_t page) const {
        return pages.size() == 1 ? name : name + "-" + std::to_string(page);
    }
    [[nodiscard]] std::string strip_path(const Strip& strip) const {
        return name + "/" + strip.folder + "/" + strip.direction;
    }
};

// Takes a file's path relative to the output folder, and its contents. Called from any thread.
using WriteFile = std::function<void(const std::string&, std::string_view)>;

}  // namespace dotbake
