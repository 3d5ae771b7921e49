#include "bake/pipeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "bake/animator.h"
#include "bake/normals_view.h"
#include "bake/wardrobe.h"
#include "base/limits.h"
#include "export/sheet_json.h"
#include "export/sheet_png.h"
#include "export/strip_files.h"
#include "image/png.h"
#include "paint/smooth.h"
#include "sheet/grid_layout.h"

namespace dotbake {
namespace {

Image make_background(Subject& subject, const Rect& cell) {
    const FileWord& background = subject.recipe.settings.background;
    if (background.text.empty()) return {};
    if (const auto color = parse_hex_color(background.text)) return Image(cell, *color);
    return cover_with(load_image(background, subject.model), cell);
}

Sheet plan_sheet(const Subject& subject, const Framing& framing, const std::vector<Flip>& flips) {
    const Settings& settings = subject.recipe.settings;
    Sheet sheet{subject.recipe.name,
                scaled(framing.lens.window, settings.scale),
                framing.pixels_per_meter * settings.scale,
                framing.pitch_degrees,
                framing.pivot,
                subject.paint.scheme.palette,
                flips};
    const std::vector<std::string> folders = file_names_for(names_of(subject.acts));
    std::vector<int> frames;
    for (const Act& act : subject.acts) {
        for (const Direction& direction : settings.directions) {
            sheet.strips.push_back({act.name, folders[frames.size()], direction.name,
                                    direction.yaw_degrees, act.take.loop, act.take.travel.total,
                                    act.take.travel_removed});
        }
        frames.push_back(static_cast<int>(act.take.frames.size()));
    }
    sheet.pages = lay_out_grid(frames, static_cast<int>(settings.directions.size()),
                               {sheet.cell.width(), sheet.cell.height()}, limits::page_side);
    return sheet;
}

Error empty_bake(const Subject& subject, const Framing& framing) {
    const auto& looks = subject.paint.looks;
    const Settings& settings = subject.recipe.settings;
    std::string remedy =
        "The model may be flat and seen edge-on or from behind, or too thin at this scale. Try "
        "other --directions, another --pitch or a larger --figure.";
    if (subject.paint.figure_pixels < 2) {
        remedy = fmt::format(
            "At this scale the model is {:.2g} pixels long. Use --figure, or more "
            "--pixels-per-meter.",
            subject.paint.figure_pixels);
    } else if (std::ranges::none_of(looks, [](const Look& look) {
                   return look.material.alpha_mode == AlphaMode::opaque;
               })) {
        remedy =
            "Its materials may be fully transparent, or have an alpha cut-off that nothing passes. "
            "Check their alpha.";
    } else if (settings.crop || framing.lens.perspective()) {
        remedy =
            "The model may lie outside the cell. Check the pivot, the target and the distance.";
    }
    return {subject.model.place, "every frame came out empty", remedy};
}

class Pipeline {
public:
    Pipeline(Subject& subject, const Framing& framing, const std::vector<Flip>& flips,
             const Job& job, const WriteFile& write)
        : subject_(subject),
          framing_(framing),
          job_(job),
          write_(write),
          sheet_(plan_sheet(subject, framing, flips)),
          directions_(static_cast<int>(subject.recipe.settings.directions.size())),
          animator_(subject, framing, make_background(subject, sheet_.cell),
                    [this] { stop_if_cancelled(); }) {
        for (const Act& act : subject.acts)
            total_frames_ += static_cast<int>(act.take.frames.size()) * directions_;
    }

    Report run() {
        int drawn = 0;
        for (std::size_t page = 0; page < sheet_.pages.size(); ++page) {
            const int needed = sheet_.pages[page].runs.back().strip + 1;
            parallel_invoke([&] { page > 0 ? write_page(page - 1) : void(); },
                            [&] { draw_strips(drawn, needed); });
            drawn = needed;
        }
        if (!animator_.has_drawn()) throw empty_bake(subject_, framing_);
        write_page(sheet_.pages.size() - 1);
        if (wants("palette")) write_palette();
        return {sheet_.name,
                static_cast<int>(subject_.acts.size()),
                directions_,
                total_frames_,
                sheet_.cell.width(),
                sheet_.cell.height(),
                framing_.pixels_per_meter,
                framing_.limiting_clip};
    }

private:
    [[nodiscard]] bool wants(std::string_view format) const {
        return std::ranges::count(subject_.recipe.settings.formats, format, &Word::text) > 0;
    }

    void stop_if_cancelled() const {
        if (job_.cancel != nullptr && *job_.cancel)
            throw Error("", "the bake was interrupted", "The earlier output is unchanged.");
    }

    void draw_strips(int first, int end) {
        if (first == end) return;
        const int first_act = first / directions_;
        parallel_for((end - 1) / directions_ - first_act + 1, [&](int i) {
            const Act& act = subject_.acts[first_act + i];
            const Performance performance = perform(subject_, act, framing_, true);
            const int from = std::max(first, (first_act + i) * directions_);
            const int to = std::min(end, (first_act + i + 1) * directions_);
            parallel_for(to - from,
                         [&](int k) { draw_strip(act, performance, sheet_.strips[from + k]); });
        });
    }

    void draw_strip(const Act& act, const Performance& performance, Strip& strip) {
        std::vector<Cel> cels = animator_.draw_strip(act, performance, strip.yaw_degrees);
        const glm::mat3 to_pixels = glm::mat3(framing_.view(strip.yaw_degrees)) *
                                    static_cast<float>(subject_.recipe.settings.scale);
        for (std::size_t i = 0; i < cels.size(); ++i) {
            const glm::vec2 travel =
                glm::round(glm::vec2(to_pixels * performance.removed_travel[i]) * 100.F) / 100.F;
            strip.frames.push_back({act.take.frames[i].clip_seconds, act.take.frames[i].duration_ms,
                                    travel, std::move(cels[i])});
        }
        if (wants("frames")) write_frames(sheet_, strip, write_);
        if (wants("gif")) write_gif(sheet_, strip, write_);
        if (wants("apng")) write_apng(sheet_, strip, write_);
        if (wants("debug-normals")) {
            const Image view = draw_normals(subject_, framing_, act, performance, strip.yaw_degrees,
                                            strip.frames[0].cel);
            write_(sheet_.strip_path(strip) + ".normals.png", encode_png(view, {}));
        }
        const std::scoped_lock lock(mutex_);
        done_frames_ += static_cast<int>(cels.size());
        if (job_.on_progress) job_.on_progress(sheet_.name, done_frames_, total_frames_);
    }

    void write_page(std::size_t page) {
        if (wants("sheet")) {
            parallel_invoke(
                [&] { write_(sheet_.page_name(page) + ".png", sheet_png(sheet_, page)); },
                [&] { write_(sheet_.page_name(page) + ".json", sheet_json(sheet_, page)); });
        }
        for (const Run& run : sheet_.pages[page].runs) {
            std::vector<SheetFrame>& frames = sheet_.strips[run.strip].frames;
            if (run.first_frame + run.frames == std::ssize(frames))
                frames = std::vector<SheetFrame>();
        }
        stop_if_cancelled();
    }

    void write_palette() const {
        if (sheet_.palette.empty()) {
            throw Error(
                subject_.recipe.settings.formats[0].place,
                "there is no palette to write, because this style does not limit its colours",
                "Add --colors N.");
        }
        write_(sheet_.name + ".gpl", encode_palette(sheet_.palette, ".gpl"));
    }

    const Subject& subject_;
    const Framing& framing_;
    const Job& job_;
    const WriteFile& write_;
    Sheet sheet_;
    int directions_;
    Animator animator_;
    std::mutex mutex_;
    int done_frames_ = 0;
    int total_frames_ = 0;
};

}  // namespace

Report bake_subject(Subject& subject, const Framing& framing, const std::vector<Flip>& flips,
                    const Job& job, const WriteFile& write) {
    const Settings& settings = subject.recipe.settings;
    subject.paint.figure_pixels =
        static_cast<float>(framing.pixels_per_meter) * subject.rest_bounds.longest_side();
    coat_triangles(subject.paint, subject.rest, framing.pixels_per_meter, settings.samples,
                   settings.scale);
    Report report = Pipeline(subject, framing, flips, job, write).run();
    report.warnings = subject.model.warnings;
    if (auto warning =
            crowded_hands_warning(subject.model, subject.recipe, subject.visibility.usual))
        report.warnings.push_back(*warning);
    return report;
}

}  // namespace dotbake
