// All-or-nothing output: files gather out of sight, and replace the old ones only on commit.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace dotbake {

class StagedFolder {
public:
    explicit StagedFolder(std::filesystem::path folder);
    StagedFolder(const StagedFolder&) = delete;
    StagedFolder& operator=(const StagedFolder&) = delete;
    ~StagedFolder();  // Discards whatever was not committed.

    // Marks a file that must survive: the commit refuses to replace it.
    void protect(const std::filesystem::path& input);

    // `name` is relative to the folder. Safe to call from several threads.
    void add(const std::string& name, std::string_view bytes);

    // Moves every file into place, or else puts the earlier ones back and throws.
    void commit();

private:
    void open_stage();
    void make_folders(const std::filesystem::path& folder);
    void refuse_obstacles(const std::filesystem::path& target) const;

    std::filesystem::path folder_;
    std::filesystem::path stage_;
    std::vector<std::filesystem::path> inputs_;
    std::vector<std::filesystem::path> made_folders_;
    std::map<std::string, std::filesystem::path> staged_;
    std::mutex mutex_;
};

}  // namespace dotbake
