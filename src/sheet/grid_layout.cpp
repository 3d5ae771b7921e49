#include "sheet/grid_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dotbake {
namespace {

// Blocks stand side by side on shelves, and take the first shelf of the page that has room.
class Shelves {
public:
    explicit Shelves(glm::ivec2 page_cells) : limit_(page_cells) {}

    [[nodiscard]] int rows_for(int frames) const { return (frames + limit_.x - 1) / limit_.x; }

    void add_block(int first_strip, int strips, int first_frame, int frames) {
        const glm::ivec2 size(std::min(frames, limit_.x), rows_for(frames) * strips);
        auto shelf = std::ranges::find_if(shelves_, [&](const Rect& used) {
            return used.height() >= size.y && used.right + size.x <= limit_.x;
        });
        if (shelf == shelves_.end()) {
            if (pages.empty() || pages.back().rows + size.y > limit_.y) {
                pages.emplace_back();
                shelves_.clear();
            }
            shelf = shelves_.insert(shelves_.end(),
                                    {0, pages.back().rows, 0, pages.back().rows + size.y});
            pages.back().rows += size.y;
        }
        for (int i = 0; i < strips; ++i) {
            pages.back().runs.push_back({first_strip + i, first_frame, frames, shelf->right,
                                         shelf->top + i * rows_for(frames), size.x});
        }
        shelf->right += size.x;
        pages.back().columns = std::max(pages.back().columns, shelf->right);
    }

    std::vector<Page> pages;

private:
    glm::ivec2 limit_;
    std::vector<Rect> shelves_;
};

std::vector<Page> fill_pages(std::span<const int> frames_of_clips, int directions,
                             glm::ivec2 page_cells) {
    Shelves shelves(page_cells);
    const int capacity = page_cells.x * page_cells.y;
    int strip = 0;
    for (const int frames : frames_of_clips) {
        if (shelves.rows_for(frames) * directions <= page_cells.y) {
            shelves.add_block(strip, directions, 0, frames);
        } else {
            for (int direction = 0; direction < directions; ++direction) {
                for (int first = 0; first < frames; first += capacity)
                    shelves.add_block(strip + direction, 1, first,
                                      std::min(capacity, frames - first));
            }
        }
        strip += directions;
    }
    return shelves.pages;
}

}  // namespace

std::vector<Page> lay_out_grid(std::span<const int> frames_of_clips, int directions,
                               glm::ivec2 cell_pixels, int page_pixels) {
    const glm::ivec2 page_cells = page_pixels / cell_pixels;
    const double cells =
        std::accumulate(frames_of_clips.begin(), frames_of_clips.end(), 0.0) * directions;
    const auto square =
        static_cast<int>(std::ceil(std::sqrt(cells * cell_pixels.y / cell_pixels.x)));
    const int columns = std::min(std::max(square, std::ranges::max(frames_of_clips)), page_cells.x);
    std::vector<Page> pages = fill_pages(frames_of_clips, directions, {columns, page_cells.y});
    return pages.size() == 1 ? pages : fill_pages(frames_of_clips, directions, page_cells);
}

}  // namespace dotbake
