// The pictures in the docs are what the example recipes bake, so they are the golden images too.
#include <cstdlib>

#include "base/files.h"
#include "recipe/reference.h"
#include "support/baking.h"
#include "support/catch.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

namespace fs = std::filesystem;

// Compressed bytes may change with the library's version, so PNGs are compared by their pixels.
bool matches_golden(const fs::path& golden, const std::string& bytes) {
    if (std::getenv("DOTBAKE_UPDATE_GOLDEN") != nullptr) {
        fs::create_directories(golden.parent_path());
        write_file(golden, bytes, golden);
    }
    if (golden.extension() != ".png") return contents_of(golden) == bytes;
    return decode_image(contents_of(golden), "golden", "") == decode_image(bytes, "baked", "");
}

}  // namespace

TEST_CASE("the examples bake to the pictures in the docs", "[golden]") {
    Job job;
    for (const auto& entry : fs::directory_iterator(source_path("examples"))) {
        if (entry.path().extension() == ".toml") job.inputs.push_back(entry.path());
    }
    for (const auto& [name, bytes] : bake_in_memory(job).files) {
        CAPTURE(name);
        if (name.ends_with(".png") || name.ends_with(".gif"))
            CHECK(matches_golden(source_path("docs/pictures") / name, bytes));
    }
}

TEST_CASE("the settings page is what the table gives", "[golden]") {
    CHECK(matches_golden(source_path("docs/settings.md"), settings_reference()));
}

TEST_CASE("the example models are what their generator writes") {
    ScratchFolder folder;
    REQUIRE(std::system(("\"" DOTBAKE_GENERATOR "\" \"" + folder.path().string() + "\"").c_str()) ==
            0);
    for (const auto& entry : fs::directory_iterator(source_path("examples/models"))) {
        CAPTURE(entry.path());
        const Options options{"camera.directions=2"};
        const bool same = bake_file(entry.path(), options).baked.files ==
                          bake_file(folder.path() / entry.path().filename(), options).baked.files;
        CHECK(same);
    }
}

}  // namespace dotbake::test
