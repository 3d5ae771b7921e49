#include "bake/extras.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "scene/hierarchy.h"

namespace dotbake {
namespace {

std::vector<int> nodes_matching(const Model& model, const std::vector<Word>& globs) {
    std::vector<int> nodes;
    for (const Word& glob : globs) {
        for (const int node : find_matches(glob, names_of(model.nodes), model.place, "node")) {
            if (std::ranges::count(nodes, node) == 0) nodes.push_back(node);
        }
    }
    return nodes;
}

// Each node that a glob matches, with the meshes in and below it.
std::vector<PartGroup> groups_matching(const Subject& subject, const std::vector<Word>& globs) {
    std::vector<PartGroup> groups;
    for (const Word& glob : globs) {
        bool any_mesh = false;
        for (const int node : nodes_matching(subject.model, {glob})) {
            PartGroup group{
                subject.model.nodes[node].name,
                visible_pieces(subject.mesh, with_descendants(subject.model, {&node, 1}))};
            any_mesh |= !group.pieces.empty();
            if (!group.pieces.empty() &&
                std::ranges::count(groups, group.name, &PartGroup::name) == 0)
                groups.push_back(group);
        }
        if (!any_mesh)
            throw Error(glob.place, fmt::format("\"{}\" has no mesh in or below it", glob.text),
                        "Name a part. `dotbake inspect` lists them.");
    }
    return groups;
}

// A mesh inside another item belongs to the first that was named.
std::vector<PartGroup> plan_layers(const Subject& subject) {
    const Settings& settings = subject.recipe.settings;
    if (!settings.layers.empty() && !settings.background.text.empty()) {
        throw Error(settings.background.place, "a background would hide the layers below",
                    "Leave out either the background or the layers.");
    }
    std::vector<PartGroup> layers;
    std::vector<bool> taken(subject.mesh.pieces.size());
    for (PartGroup& group : groups_matching(subject, settings.layers)) {
        std::erase_if(group.pieces, [&](int piece) { return taken[piece]; });
        for (const int piece : group.pieces) taken[piece] = true;
        if (!group.pieces.empty()) layers.push_back(group);
    }
    const std::vector<std::string> files = file_names_for(names_of(layers));
    for (std::size_t i = 0; i < layers.size(); ++i) layers[i].name = files[i];
    return layers;
}

}  // namespace

void plan_extras(Subject& subject) {
    const Settings& settings = subject.recipe.settings;
    const auto wanted = [&](std::string_view map) {
        return std::ranges::count(settings.maps, map, &Word::text) > 0;
    };
    for (std::size_t i = 0; i < frame_map_names.size(); ++i) {
        if (wanted(frame_map_names[i])) subject.maps.push_back(static_cast<FrameMap>(i));
    }
    subject.ground_shadow = wanted("shadow");
    subject.layers = plan_layers(subject);
    subject.hit_boxes = groups_matching(subject, settings.hit_boxes);
    subject.sockets = nodes_matching(subject.model, settings.sockets);
}

std::vector<Event> read_events(const std::vector<Word>& words, const Clip& clip) {
    std::vector<Event> events;
    for (const Word& word : words) {
        const std::size_t at = word.text.rfind('@');
        const auto seconds = at == std::string::npos || at == 0
                                 ? std::nullopt
                                 : parse_number(trim(std::string_view(word.text).substr(at + 1)));
        if (!seconds)
            throw Error(word.place, fmt::format("\"{}\" is not an event", word.text),
                        "Write its name and its time in seconds, as in \"hit@0.4\".");
        if (*seconds < std::min(0.0, clip.start_seconds) || *seconds > clip.end_seconds + 0.005) {
            throw Error(
                word.place,
                fmt::format(R"(the event "{}" lies outside clip "{}")", word.text, clip.name),
                fmt::format("The clip runs from {:.4g} to {:.4g} seconds.", clip.start_seconds,
                            clip.end_seconds));
        }
        events.push_back({std::string(trim(std::string_view(word.text).substr(0, at))), *seconds});
    }
    return events;
}

}  // namespace dotbake
