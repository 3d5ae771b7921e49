#include "bake/acts.h"

#include <fmt/format.h>

#include <algorithm>

#include "bake/extras.h"
#include "base/limits.h"
#include "base/parallel.h"

namespace dotbake {
namespace {

struct Choice {
    Settings settings;
    Word where;
};

// Each clip's own settings, with the place of the last section that changed them.
std::vector<Choice> settings_of_clips(const Subject& subject,
                                      const std::vector<std::string>& names) {
    std::vector<Choice> choices;
    choices.reserve(names.size());
    for (const std::string& name : names)
        choices.push_back({subject.recipe.settings, {name, subject.model.place}});
    for (const Section* section : subject.recipe.sections_in(in_clip)) {
        for (const int clip : find_matches(section->pattern, names, subject.model.place, "clip")) {
            section->apply_to(choices[clip].settings);
            choices[clip].where.place = section->pattern.place;
        }
    }
    return choices;
}

// A glob may use a clip's own name or its new one.
std::vector<int> chosen_clips(const Subject& subject, std::vector<std::string> names,
                              const std::vector<Choice>& choices) {
    std::vector<int> clip_of_name(names.size());
    for (int i = 0; i < std::ssize(choices); ++i) {
        clip_of_name[i] = i;
        if (choices[i].settings.rename.text.empty()) continue;
        names.push_back(choices[i].settings.rename.text);
        clip_of_name.push_back(i);
    }
    std::vector<int> chosen;
    std::vector<bool> taken(choices.size());
    for (const Word& glob : subject.recipe.settings.clips) {
        for (const int match : find_matches(glob, names, subject.model.place, "clip")) {
            if (!taken[clip_of_name[match]]) chosen.push_back(clip_of_name[match]);
            taken[clip_of_name[match]] = true;
        }
    }
    if (chosen.empty())
        throw Error(to_utf8(subject.recipe.file), "the list of clips is empty",
                    "Name at least one, or remove the setting to bake them all.");
    return chosen;
}

void refuse_equal_names(const std::vector<Act>& acts, const std::vector<int>& chosen,
                        const std::vector<Choice>& choices) {
    for (std::size_t i = 0; i < acts.size(); ++i) {
        const Word& rename = choices[chosen[i]].settings.rename;
        if (rename.text.empty() || std::ranges::count(acts, rename.text, &Act::name) == 1) continue;
        throw Error(rename.place, fmt::format("two clips would be called \"{}\"", rename.text),
                    "Give each its own name, in a section that matches only that clip.");
    }
}

}  // namespace

void plan_acts(Subject& subject) {
    Model& model = subject.model;
    const double turn_seconds = subject.recipe.settings.turntable_seconds;
    if (turn_seconds > 0) model.clips.push_back({.name = "turntable", .end_seconds = turn_seconds});
    if (model.clips.empty()) model.clips.push_back({.name = "rest"});
    make_names_distinct(model.clips);

    const std::vector<std::string> names = names_of(model.clips);
    const std::vector<Choice> choices = settings_of_clips(subject, names);
    const std::vector<int> chosen = chosen_clips(subject, names, choices);
    subject.acts.resize(chosen.size());
    std::atomic<std::size_t> frames = 0;
    const std::size_t directions = subject.recipe.settings.directions.size();
    parallel_for(static_cast<int>(chosen.size()), [&](int i) {
        if (frames > limits::frames) return;
        const Settings& settings = choices[chosen[i]].settings;
        Act& act = subject.acts[i];
        act.name = settings.rename.text.empty() ? names[chosen[i]] : settings.rename.text;
        act.take = plan_take(subject.puppet(), model.clips[chosen[i]], settings,
                             subject.rest_bounds.longest_side(),
                             {act.name, choices[chosen[i]].where.place});
        act.steady = settings.steady;
        act.events = read_events(settings.events, model.clips[chosen[i]]);
        act.spins = turn_seconds > 0 && chosen[i] + 1 == std::ssize(names);
        act.pieces = visible_pieces(subject.mesh, subject.visibility.in_clip(model, settings));
        frames += act.take.frames.size() * directions;
    });
    if (frames > limits::frames) {
        throw Error(
            model.place,
            fmt::format("the bake would take more than the limit of {} frames", limits::frames),
            "Choose fewer clips or directions, or lower --fps.");
    }
    refuse_equal_names(subject.acts, chosen, choices);
}

}  // namespace dotbake
