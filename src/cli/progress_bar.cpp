#include "cli/progress_bar.h"

#include <fmt/format.h>

#include <cstdio>
#include <iostream>

#include "base/text.h"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace dotbake {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
    if (shown_) std::cerr << wipe_line;
}

void ProgressBar::show(const std::string& name, int done, int total) {
    const auto now = std::chrono::steady_clock::now();
    if (!on_terminal_ || (shown_ && now - last_shown_ < std::chrono::milliseconds(50))) return;
    shown_ = true;
    last_shown_ = now;
    constexpr int width = 24;
    std::cerr << fmt::format("{}{:.24} [{:<{}}] {}/{} frames", wipe_line, printable(name),
                             std::string(width * done / total, '#'), width, done, total);
}

}  // namespace dotbake
