#include "motion/looping.h"

#include <algorithm>
#include <cmath>

#include "base/names.h"
#include "base/text.h"

namespace dotbake {
namespace {

struct NameRule {
    bool loops;
    std::string_view words;
};

// The first rule that fits decides: Attack_Loop loops, Run_Attack does not, and Jump_Idle does.
constexpr std::array<NameRule, 4> name_rules{{
    {true, "loop loops looped looping *cycle *idleloop walkloop runloop"},
    {false,
     "*attack* *death* hit hits gethit die dies dying dead hurt damage damaged punch kick "
     "shoot throw slash stab dodge roll land start stop enter exit to once"},
    {true,
     "*idle* walk* run runs running sprint* jog jogging swim* fly flying crawl* trot gallop*"},
    {false, "jump pick pickup reload interact use spawn open close"},
}};

// The root mean square of how far the parts of the body lie apart.
double distance(const Mesh& mesh, const Pose& a, const Pose& b, float model_length) {
    double squares = 0;
    double total = 0;
    for (std::size_t i = 0; i < mesh.bones.size(); ++i) {
        const Extent apart = transform_extent(a.bones[i] - b.bones[i], mesh.bones[i].extent);
        const double size =
            glm::length(glm::mat3(a.bones[i]) * mesh.bones[i].extent.arms[0]) + 1e-3 * model_length;
        double square = glm::dot(apart.center, apart.center);
        for (int arm = 0; arm < 3; ++arm) square += glm::dot(apart.arms[arm], apart.arms[arm]) / 3;
        squares += size * square;
        total += size;
    }
    double morph_squares = 0;
    for (std::size_t i = 0; i < a.morph_weights.size(); ++i) {
        const double apart = 0.05 * model_length * (a.morph_weights[i] - b.morph_weights[i]);
        morph_squares += apart * apart;
    }
    return std::sqrt(squares / total + morph_squares);
}

}  // namespace

std::optional<bool> loops_by_name(std::string_view name) {
    // Exporters put the rig's name first, as in "Walker|Jump".
    const std::vector<std::string> words = words_of(name.substr(name.rfind('|') + 1));
    for (const NameRule& rule : name_rules) {
        for (const std::string& glob : split(rule.words, " ")) {
            if (std::ranges::any_of(
                    words, [&](const std::string& word) { return glob_matches(glob, word); }))
                return rule.loops;
        }
    }
    return {};
}

Seam measure_seam(const Puppet& puppet, const Clip& clip, const Stretch& stretch,
                  const glm::vec3& travel, float model_length) {
    if (stretch.length() <= 0) return {.closes = true};
    const auto pose = [&](double seconds) {
        const auto progress = static_cast<float>((seconds - stretch.start) / stretch.length());
        return pose_bones(puppet.mesh, pose_nodes(puppet, clip, seconds), travel * progress);
    };
    const auto motion = [&](double from, double to) {
        return distance(puppet.mesh, pose(from), pose(to), model_length);
    };
    const double gap = motion(stretch.end, stretch.start);
    if (gap <= 2e-4 * model_length) return {.closes = true};

    // In a very short clip a tenth of a second would be all of it, and everything would loop.
    const double window = std::min(0.1, stretch.length() / 3);
    constexpr int probes = 8;
    double usual = 0;
    for (int i = 0; i < probes; ++i) {
        const double from = stretch.start + (stretch.length() - window) * i / (probes - 1);
        usual += motion(from, from + window) / probes;
    }
    const double instant = window / 3;
    const double speed = (motion(stretch.start, stretch.start + instant) +
                          motion(stretch.end - instant, stretch.end)) /
                         (2 * instant);
    const bool crossable = gap <= 1.2 * window * speed && gap >= 0.008 * speed;
    return {gap <= 1.2 * usual, crossable ? gap / speed : 0};
}

}  // namespace dotbake
