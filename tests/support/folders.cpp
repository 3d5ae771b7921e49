#include "support/folders.h"

#include <cstdlib>
#include <iostream>
#include <random>

#include "base/files.h"
#include "base/limits.h"

namespace dotbake::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
    do {
        path_ =
            fs::temp_directory_path() / ("dotbake-test-" + std::to_string(std::random_device()()));
    } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::operator/(const std::string& name) const {
    return path_ / path_from_utf8(name);
}

fs::path ScratchFolder::write(const std::string& name, const std::string& contents) const {
    fs::path file = *this / name;
    fs::create_directories(file.parent_path());
    write_file(file, contents, file);
    return file;
}

fs::path source_path(const std::string& relative) {
    return fs::path(DOTBAKE_SOURCE_DIR) / relative;
}

std::optional<fs::path> corpus_or_skip() {
    const char* const folder = std::getenv("DOTBAKE_CORPUS");
    if (folder != nullptr && *folder != '\0') return folder;
    std::cout << "SKIPPED: DOTBAKE_CORPUS is not set\n";
    return {};
}

std::string contents_of(const fs::path& file) {
    return read_file(file, limits::file_bytes);
}

}  // namespace dotbake::test
