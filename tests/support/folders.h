// Where tests find and keep files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace dotbake::test {

// A new, empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const;

    // Makes any folders on the way, and returns the file's path.
    // NOLINTNEXTLINE(modernize-use-nodiscard): the path is a convenience.
    std::filesystem::path write(const std::string& name, const std::string& contents) const;

private:
    std::filesystem::path path_;
};

// A path within the repository.
std::filesystem::path source_path(const std::string& relative);

// The folder in DOTBAKE_CORPUS. Without one, it reports the test as skipped.
std::optional<std::filesystem::path> corpus_or_skip();

std::string contents_of(const std::filesystem::path& file);

}  // namespace dotbake::test
