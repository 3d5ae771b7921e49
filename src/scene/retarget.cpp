#include "scene/retarget.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <set>

#include "base/names.h"
#include "base/text.h"
#include "scene/hierarchy.h"

namespace dotbake {
namespace {

// "mixamorig:LeftArm", "mixamorig1_LeftArm", "Rig|left_arm" and "DEF-left.arm" are one joint.
std::string joint_key(const std::string& name) {
    std::string key = ascii_lower(name.substr(name.find_last_of(":|") + 1));
    for (const std::string_view prefix : {"mixamorig", "def-"}) {
        if (key.starts_with(prefix))
            key.erase(0, key.find_first_not_of("0123456789", prefix.size()));
    }
    std::erase_if(key, [](char c) { return c == '_' || c == '.' || c == '-' || c == ' '; });
    return key;
}

// The prefix, up to a separator, that most of a model's joints share, such as "Bip01 ".
std::string common_prefix(const Model& model) {
    std::map<std::string, int> counts;
    for (const Node& node : model.nodes) {
        const std::size_t end = node.name.find_first_of("_-. ");
        if (end != std::string::npos) ++counts[node.name.substr(0, end + 1)];
    }
    const auto most =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return most != counts.end() && 2 * most->second > std::ssize(model.nodes) ? most->first : "";
}

// For each node of `source`, the model's node or -1.
std::vector<int> match_nodes(const Model& source, const Model& model) {
    std::vector<int> matches(source.nodes.size(), -1);
    std::vector<bool> taken(model.nodes.size());
    const std::vector<bool> joints = joint_nodes(model);
    const auto match_by = [&](auto source_key, auto model_key) {
        std::map<std::string, int> nodes;
        for (int i = 0; i < std::ssize(model.nodes); ++i) {
            if (taken[i]) continue;
            int& holder = nodes.try_emplace(model_key(model.nodes[i].name), i).first->second;
            if (joints[i] && !joints[holder]) holder = i;
        }
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const auto found = nodes.find(source_key(source.nodes[i].name));
            if (matches[i] >= 0 || found == nodes.end() || taken[found->second]) continue;
            matches[i] = found->second;
            taken[found->second] = true;
        }
    };
    const auto without = [](const std::string& prefix) {
        return [prefix](const std::string& name) {
            return joint_key(name.substr(name.starts_with(prefix) ? prefix.size() : 0));
        };
    };
    match_by(std::identity(), std::identity());
    match_by(joint_key, joint_key);
    match_by(without(common_prefix(source)), without(common_prefix(model)));
    return matches;
}

void refuse_other_skeleton(const Model& source, const Model& model, const std::vector<int>& matches,
                           const std::string& place) {
    std::set<int> animated;
    for (const Clip& clip : source.clips) {
        for (const Channel& channel : clip.channels) animated.insert(channel.node);
    }
    std::vector<std::string> missing;
    for (const int node : animated) {
        if (matches[node] < 0) missing.push_back(source.nodes[node].name);
    }
    const std::vector<bool> joints = joint_nodes(model);
    std::vector<std::string> own;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (joints[i] || model.skins.empty()) own.push_back(model.nodes[i].name);
    }
    // Either rig may have many extra bones, such as fingers or controls.
    const std::size_t found = animated.size() - missing.size();
    if (found > 0 && 2 * found >= std::min(animated.size(), own.size())) return;
    throw Error(place,
                fmt::format("only {} of the {} joints that {} animates are in {}. It lacks: {}",
                            found, animated.size(), source.place, model.place, list_names(missing)),
                fmt::format("Use clips made for this skeleton, or rename the joints. It has: {}.",
                            list_names(own)));
}

// True for the nodes that a skeleton hangs from.
std::vector<bool> holder_nodes(const Model& model) {
    std::vector<int> joints;
    for (const Skin& skin : model.skins)
        joints.insert(joints.end(), skin.joints.begin(), skin.joints.end());
    const std::vector<bool> in_skeleton = with_descendants(model, joints);
    std::vector<bool> holders(model.nodes.size());
    for (const int joint : joints) {
        for (int above = model.nodes[joint].parent;
             above >= 0 && !in_skeleton[above] && !holders[above];
             above = model.nodes[above].parent)
            holders[above] = true;
    }
    return holders;
}

// A holder such as "Armature" carries its own file's axes and units, so it is bound only if it
// moves.
void unbind_still_holders(const Model& source, const Model& model, std::vector<int>& matches) {
    std::vector<bool> moves(source.nodes.size());
    for (const Clip& clip : source.clips) {
        for (const Channel& channel : clip.channels) {
            const std::vector<float>& values = channel.values;
            if (!std::equal(values.begin() + channel.width, values.end(), values.begin()))
                moves[channel.node] = true;
        }
    }
    const std::vector<bool> holders = holder_nodes(model);
    for (std::size_t i = 0; i < matches.size(); ++i) {
        if (matches[i] >= 0 && holders[matches[i]] && !moves[i]) matches[i] = -1;
    }
}

class Retargeter {
public:
    Retargeter(const Model& source, const Model& model, const std::vector<int>& matches)
        : source_(source),
          model_(model),
          matches_(matches),
          source_rest_(world_matrices(source, rest_transforms(source))),
          model_rest_(world_matrices(model, rest_transforms(model))) {
        std::vector<float> ratios;
        for (int node = 0; node < std::ssize(matches); ++node) {
            if (matches[node] < 0 || is_top(node)) continue;
            const int parent = source.nodes[node].parent;
            const float length = glm::distance(source_rest_[node][3], source_rest_[parent][3]);
            if (length > 1e-6F)
                ratios.push_back(
                    glm::distance(model_rest_[matches[node]][3], model_rest_[matches[parent]][3]) /
                    length);
        }
        std::ranges::sort(ratios);
        if (!ratios.empty()) size_ratio_ = ratios[ratios.size() / 2];
    }

    [[nodiscard]] std::optional<Channel> convert(Channel channel) const {
        const int node = channel.node;
        channel.node = matches_[node];
        if (channel.node < 0) return {};
        if (channel.property == Property::weights) {
            return channel.width == std::ssize(model_.nodes[channel.node].morph_weights)
                       ? std::optional(channel)
                       : std::nullopt;
        }
        const Transform from = source_.nodes[node].matrix
                                   ? to_transform(*source_.nodes[node].matrix)
                                   : source_.nodes[node].rest;
        const Transform& to = model_.nodes[channel.node].rest;
        const Transform from_parent = parent_of(source_, source_rest_, node);
        const Transform to_parent = parent_of(model_, model_rest_, channel.node);
        // Above the top joint the two files may stand differently, as Z-up and Y-up rigs do.
        const glm::quat turn = is_top(node)
                                   ? glm::inverse(to_parent.rotation) * from_parent.rotation
                                   : glm::quat(1, 0, 0, 0);
        const float units = ratio(from_parent.scale.x, to_parent.scale.x) * size_ratio_;

        for (std::size_t at = 0; at < channel.values.size(); at += channel.width) {
            float* const value = &channel.values[at];
            const bool tangent =
                channel.interpolation == Interpolation::cubic && at / channel.width % 3 != 1;
            if (channel.property == Property::rotation) {
                const glm::quat turned = turn * glm::quat(value[3], value[0], value[1], value[2]);
                std::ranges::copy(std::array{turned.x, turned.y, turned.z, turned.w}, value);
            } else if (channel.property == Property::scale) {
                for (int axis = 0; axis < 3; ++axis)
                    value[axis] *= ratio(to.scale[axis], from.scale[axis]);
            } else {
                const glm::vec3 away =
                    turn * (glm::make_vec3(value) - (tangent ? glm::vec3(0) : from.translation)) *
                    units;
                const glm::vec3 moved = away + (tangent ? glm::vec3(0) : to.translation);
                std::copy_n(glm::value_ptr(moved), 3, value);
            }
        }
        return channel;
    }

private:
    static float ratio(float a, float b) { return std::abs(b) > 1e-12F ? a / b : 1; }

    static Transform parent_of(const Model& model, const std::vector<glm::mat4>& rest, int node) {
        return to_transform(model.nodes[node].parent < 0 ? model.placement
                                                         : rest[model.nodes[node].parent]);
    }

    [[nodiscard]] bool is_top(int node) const {
        return source_.nodes[node].parent < 0 || matches_[source_.nodes[node].parent] < 0;
    }

    const Model& source_;
    const Model& model_;
    const std::vector<int>& matches_;
    std::vector<glm::mat4> source_rest_;
    std::vector<glm::mat4> model_rest_;
    float size_ratio_ = 1;
};

// Optimisers drop a channel that equals the file's rest pose, which need not be the model's.
std::vector<Channel> with_still_joints(const Model& source, const Clip& clip) {
    std::vector<Channel> channels = clip.channels;
    std::vector<bool> still = joint_nodes(source);
    for (const Channel& channel : channels) {
        if (channel.property == Property::rotation) still[channel.node] = false;
    }
    for (int node = 0; node < std::ssize(still); ++node) {
        const glm::quat& rest = source.nodes[node].rest.rotation;
        if (!still[node] || source.nodes[node].matrix) continue;
        channels.push_back({node,
                            Property::rotation,
                            Interpolation::linear,
                            4,
                            {0},
                            {rest.x, rest.y, rest.z, rest.w}});
    }
    return channels;
}

std::string name_for(const Clip& clip, const Model& source, const Model& model) {
    std::string stem = to_utf8(path_from_utf8(source.place).stem());
    const bool nameless = clip.name.find("mixamo.com") != std::string::npos ||
                          clip.name == "animation_0" || clip.name == "Take 001";
    if (nameless && source.clips.size() == 1) return stem;
    return std::ranges::count(model.clips, clip.name, &Clip::name) > 0 ? clip.name + "_" + stem
                                                                       : clip.name;
}

}  // namespace

void add_clips(const Model& source, const std::string& asked_at, Model& model) {
    if (source.clips.empty())
        throw Error(asked_at, source.place + " has no clips",
                    "Export it again with its animations.");
    std::vector<int> matches = match_nodes(source, model);
    refuse_other_skeleton(source, model, matches, asked_at);
    unbind_still_holders(source, model, matches);
    for (const int match : matches) {
        if (match >= 0) make_movable(model.nodes[match]);
    }
    const Retargeter retargeter(source, model, matches);
    for (const Clip& clip : source.clips) {
        Clip bound{name_for(clip, source, model), {}, clip.start_seconds, clip.end_seconds};
        for (const Channel& channel : with_still_joints(source, clip)) {
            if (auto converted = retargeter.convert(channel))
                bound.channels.push_back(std::move(*converted));
        }
        model.clips.push_back(std::move(bound));
    }
    make_names_distinct(model.clips);
    model.files.insert(model.files.end(), source.files.begin(), source.files.end());
    model.warnings.insert(model.warnings.end(), source.warnings.begin(), source.warnings.end());
}

}  // namespace dotbake
