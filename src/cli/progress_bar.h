// A progress bar on standard error, shown only on a terminal.
#pragma once

#include <chrono>
#include <string>

namespace dotbake {

class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();  // Wipes the bar.

    void show(const std::string& name, int done, int total);

private:
    bool on_terminal_;
    bool shown_ = false;
    std::chrono::steady_clock::time_point last_shown_;
};

}  // namespace dotbake
