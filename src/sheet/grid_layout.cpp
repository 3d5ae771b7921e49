#include "sheet/grid_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace dotbake {
namespace {

// Blocks stand side by side on shelves, and take the first shelf of the page that has room.
class Shelves {
public:
    Shelves(const GridRequest& request, const Spacing& spacing, glm::ivec2 page_cells)
        : request_(request), spacing_(spacing), limit_(page_cells) {}

    [[nodiscard]] int rows_for(int frames) const { return (frames + limit_.x - 1) / limit_.x; }

    // `frames` holds the number to place of each strip.
    void add_block(int first_strip, std::span<const int> frames, int first_frame) {
        const int longest = std::ranges::max(frames);
        const glm::ivec2 size(std::min(longest, limit_.x),
                              rows_for(longest) * static_cast<int>(frames.size()));
        Rect& shelf = shelf_for(size);
        const glm::ivec2 box = spacing_.box_for(request_.cell);
        Page& page = pages.back();
        for (int strip = 0; strip < std::ssize(frames); ++strip) {
            Run& run = page.runs.emplace_back(
                Run{request_.first_strip + first_strip + strip, first_frame});
            for (int i = 0; i < frames[strip]; ++i) {
                const glm::ivec2 cell(shelf.right + i % size.x,
                                      shelf.top + strip * rows_for(longest) + i / size.x);
                run.slots.push_back({request_.cell, cell * box + spacing_.extrude});
            }
        }
        shelf.right += size.x;
        page.size = glm::max(
            page.size, glm::ivec2(request_.columns ? limit_.x : shelf.right, shelf.bottom) * box -
                           spacing_.padding);
    }

    std::vector<Page> pages;

private:
    Rect& shelf_for(glm::ivec2 size) {
        const auto found = std::ranges::find_if(shelves_, [&](const Rect& used) {
            return used.height() >= size.y && used.right + size.x <= limit_.x;
        });
        if (found != shelves_.end()) return *found;
        if (pages.empty() || shelves_.back().bottom + size.y > limit_.y) {
            pages.emplace_back();
            shelves_.clear();
        }
        const int top = shelves_.empty() ? 0 : shelves_.back().bottom;
        return shelves_.emplace_back(Rect{0, top, 0, top + size.y});
    }

    const GridRequest& request_;
    const Spacing& spacing_;
    glm::ivec2 limit_;
    std::vector<Rect> shelves_;  // In cells.
};

std::vector<Page> fill_pages(const GridRequest& request, const Spacing& spacing,
                             glm::ivec2 page_cells) {
    Shelves shelves(request, spacing, page_cells);
    const int capacity = page_cells.x * page_cells.y;
    for (int strip = 0; strip < std::ssize(request.frames_of_strips); strip += request.directions) {
        const auto clip = request.frames_of_strips.subspan(strip, request.directions);
        if (shelves.rows_for(std::ranges::max(clip)) * request.directions <= page_cells.y) {
            shelves.add_block(strip, clip, 0);
            continue;
        }
        for (int direction = 0; direction < request.directions; ++direction) {
            for (int first = 0; first < clip[direction]; first += capacity) {
                const int frames = std::min(capacity, clip[direction] - first);
                shelves.add_block(strip + direction, {&frames, 1}, first);
            }
        }
    }
    return std::move(shelves.pages);
}

}  // namespace

std::vector<Page> lay_out_grid(const GridRequest& request, const Spacing& spacing) {
    const glm::ivec2 box = spacing.box_for(request.cell);
    const glm::ivec2 page_cells = spacing.room() / box;
    const double cells =
        std::accumulate(request.frames_of_strips.begin(), request.frames_of_strips.end(), 0.0);
    const auto square = static_cast<int>(std::ceil(std::sqrt(cells * box.y / box.x)));
    const int columns =
        request.columns.value_or(std::max(square, std::ranges::max(request.frames_of_strips)));
    std::vector<Page> pages =
        fill_pages(request, spacing, {std::min(columns, page_cells.x), page_cells.y});
    return pages.size() == 1 || request.columns ? pages : fill_pages(request, spacing, page_cells);
}

}  // namespace dotbake
