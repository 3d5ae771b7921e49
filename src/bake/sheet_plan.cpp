#include "bake/sheet_plan.h"

namespace dotbake {
namespace {

// In the order of a frame's cels.
std::vector<Plane> list_planes(const Subject& subject) {
    std::vector<std::string> layers = names_of(subject.layers);
    layers.insert(layers.begin(), "");
    std::vector<Plane> planes;
    for (const std::string& layer : layers) {
        planes.push_back({layer, ""});
        for (const FrameMap map : subject.maps)
            planes.push_back({layer, std::string(frame_map_names[static_cast<int>(map)])});
        if (subject.ground_shadow) planes.push_back({layer, "shadow"});
    }
    return planes;
}

}  // namespace

Sheet plan_sheet(const Subject& subject, const Framing& framing, const std::vector<Flip>& flips) {
    const Settings& settings = subject.recipe.settings;
    Sheet sheet{subject.recipe.name,
                scaled(framing.lens.window, settings.scale),
                framing.pixels_per_meter * settings.scale,
                framing.pitch_degrees,
                framing.pivot,
                subject.paint.scheme.palette,
                flips,
                list_planes(subject)};
    sheet.pixels_per_depth_step =
        pixels_per_depth_step(subject) * static_cast<float>(settings.scale);
    const std::vector<std::string> folders = file_names_for(names_of(subject.acts));
    for (std::size_t i = 0; i < folders.size(); ++i) {
        const Act& act = subject.acts[i];
        for (const Direction& direction : settings.directions) {
            Strip strip{act.name,
                        folders[i],
                        direction.name,
                        direction.yaw_degrees,
                        act.take.loop,
                        act.take.travel.total,
                        act.take.travel_removed};
            for (const FrameTime& frame : act.take.frames)
                strip.frames.push_back({frame.clip_seconds, frame.duration_ms});
            sheet.strips.push_back(std::move(strip));
        }
    }
    return sheet;
}

}  // namespace dotbake
