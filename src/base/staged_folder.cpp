#include "base/staged_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "base/files.h"
#include "dotbake/error.h"

namespace dotbake {
namespace {

namespace fs = std::filesystem;

Error unwritable(const fs::path& path, const fs::filesystem_error& failure) {
    return {to_utf8(path), "cannot write: " + failure.code().message(),
            "Choose a folder that you may write to. The earlier output is unchanged."};
}

}  // namespace

StagedFolder::StagedFolder(fs::path folder) : folder_(std::move(folder)) {}

StagedFolder::~StagedFolder() {
    std::error_code ignored;
    if (!stage_.empty()) fs::remove_all(stage_, ignored);
    // Only empty folders go, which are those of a bake that failed.
    std::for_each(made_folders_.rbegin(), made_folders_.rend(),
                  [&](const fs::path& folder) { fs::remove(folder, ignored); });
}

void StagedFolder::protect(const fs::path& input) {
    std::error_code ignored;
    const std::scoped_lock lock(mutex_);
    inputs_.push_back(fs::weakly_canonical(input, ignored));
}

void StagedFolder::make_folders(const fs::path& folder) {
    if (folder.empty() || fs::is_directory(folder)) return;
    if (fs::exists(folder))
        throw fs::filesystem_error("", folder, std::make_error_code(std::errc::not_a_directory));
    make_folders(folder.parent_path());
    if (fs::create_directory(folder)) made_folders_.push_back(folder);
}

// The stage lies inside the folder, because only there is a move sure to be a rename.
void StagedFolder::open_stage() {
    try {
        make_folders(folder_);
        fs::path stage;
        do {
            stage = folder_ / fmt::format(".dotbake-{:08x}", std::random_device()());
        } while (!fs::create_directory(stage));
        stage_ = stage;
    } catch (const fs::filesystem_error& failure) {
        throw unwritable(folder_, failure);
    }
}

void StagedFolder::add(const std::string& name, std::string_view bytes) {
    const fs::path target = folder_ / path_from_utf8(name);
    std::unique_lock lock(mutex_);
    if (stage_.empty()) open_stage();
    const fs::path staged = stage_ / std::to_string(staged_.size());
    if (!staged_.emplace(name, staged).second) {
        throw Error(to_utf8(target), "two outputs have this name",
                    "Rename the input, clip or layer that it is named after.");
    }
    lock.unlock();
    write_file(staged, bytes, target);
}

void StagedFolder::refuse_obstacles(const fs::path& target) const {
    if (!fs::exists(target)) return;
    if (fs::is_directory(target)) {
        throw Error(to_utf8(target), "a folder is in the way of this output",
                    "Move it, or bake into another folder with -o.");
    }
    if (std::ranges::any_of(inputs_, [&](const fs::path& input) {
            std::error_code ignored;
            return fs::equivalent(input, target, ignored);
        })) {
        throw Error(to_utf8(target), "this file is an input of the bake, and would be overwritten",
                    "Bake into another folder with -o.");
    }
}

void StagedFolder::commit() {
    std::vector<std::pair<fs::path, fs::path>> moves;
    const auto move = [&](const fs::path& from, const fs::path& to) {
        fs::rename(from, to);
        moves.emplace_back(from, to);
    };
    fs::path target;
    try {
        for (const auto& [name, staged] : staged_) {
            target = folder_ / path_from_utf8(name);
            refuse_obstacles(target);
        }
        for (const auto& [name, staged] : staged_) {
            target = folder_ / path_from_utf8(name);
            make_folders(target.parent_path());
            if (fs::exists(fs::symlink_status(target))) move(target, fs::path(staged) += ".old");
            move(staged, target);
        }
    } catch (const fs::filesystem_error& failure) {
        std::error_code ignored;
        std::for_each(moves.rbegin(), moves.rend(),
                      [&](const auto& done) { fs::rename(done.second, done.first, ignored); });
        throw unwritable(target, failure);
    }
    made_folders_.clear();
}

}  // namespace dotbake
