#include "export/beats.h"

#include <algorithm>
#include <cmath>

namespace dotbake {

Beats count_beats(const Strip& strip) {
    std::vector<double> ends_ms;
    double length_ms = 0;
    for (const SheetFrame& frame : strip.frames) {
        length_ms += std::max(frame.duration_ms, 1);
        ends_ms.push_back(length_ms);
    }
    // A beat of one millisecond always fits, so this ends.
    for (auto total = static_cast<int>(ends_ms.size());; ++total) {
        const double beat_ms = length_ms / total;
        Beats beats{.per_second = 1000 / beat_ms};
        for (const double end_ms : ends_ms) {
            const auto end = static_cast<int>(std::lround(end_ms / beat_ms));
            if (end == beats.total || std::abs(end * beat_ms - end_ms) > 1) break;
            beats.of_frame.push_back(end - beats.total);
            beats.total = end;
        }
        if (beats.of_frame.size() == ends_ms.size()) return beats;
    }
}

}  // namespace dotbake
