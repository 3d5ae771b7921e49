// Runs the dotbake program as a user would. Tests that do so carry the tag [program].
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace dotbake::test {

struct RunConditions {
    std::size_t largest_file_bytes = 0;    // 0 for no limit.
    std::function<bool()> interrupt_when;  // Polled. Once it is true, the program gets Ctrl-C.
};

struct Outcome {
    int status = 0;  // The exit status, or 128 plus the signal that killed it.
    std::string out;
    std::string err;
};

// Runs in `folder`. On Linux the program is bound by file permissions even when we are root.
Outcome run_program(const std::filesystem::path& folder, std::vector<std::string> arguments,
                    const RunConditions& conditions = {});

// Everything below a folder, by relative path. A folder's own entry is "(folder)".
std::map<std::string, std::string> snapshot_of(const std::filesystem::path& folder);

}  // namespace dotbake::test
