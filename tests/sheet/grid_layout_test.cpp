#include "sheet/grid_layout.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "support/catch.h"

namespace dotbake::test {

TEST_CASE("a clip is a block with a row for each direction") {
    const std::vector<Page> pages = lay_out_grid(std::vector{6}, 4, {10, 10}, 4096);
    REQUIRE(pages.size() == 1);
    CHECK(pages[0].columns == 6);
    CHECK(pages[0].rows == 4);
    CHECK(pages[0].runs[2].cell_of(5) == glm::ivec2(5, 2));
}

TEST_CASE("every frame gets one cell of its own, in order, on pages within the limit") {
    std::mt19937 random(9);
    for (int trial = 0; trial < 200; ++trial) {
        const auto up_to = [&](int most) { return 1 + static_cast<int>(random() % most); };
        std::vector<int> clips(up_to(12));
        for (int& frames : clips) frames = up_to(trial % 2 == 0 ? 8 : 90);
        const int directions = up_to(8);
        const glm::ivec2 cell{8 + up_to(60), 8 + up_to(60)};
        const glm::ivec2 room = 300 / cell;

        std::vector<int> placed(clips.size() * directions);
        std::map<int, std::set<const Page*>> pages_of_clip;
        const std::vector<Page> pages = lay_out_grid(clips, directions, cell, 300);
        for (const Page& page : pages) {
            REQUIRE((page.columns <= room.x && page.rows <= room.y));
            Grid<int> used({0, 0, page.columns, page.rows});
            for (const Run& run : page.runs) {
                REQUIRE(run.first_frame == placed[run.strip]);
                placed[run.strip] += run.frames;
                pages_of_clip[run.strip / directions].insert(&page);
                for (int i = 0; i < run.frames; ++i)
                    ++used.cells.at(used.rect.index(run.cell_of(i).x, run.cell_of(i).y));
            }
            REQUIRE(std::ranges::max(used.cells) == 1);
        }
        for (int strip = 0; strip < std::ssize(placed); ++strip) {
            const int frames = clips[strip / directions];
            REQUIRE(placed[strip] == frames);
            if ((frames + room.x - 1) / room.x * directions <= room.y)
                REQUIRE(pages_of_clip[strip / directions].size() == 1);
        }
    }
}

}  // namespace dotbake::test
