#include "bake/annotations.h"

#include <algorithm>
#include <cmath>

#include "base/exact_math.h"
#include "raster/perspective.h"

namespace dotbake {
namespace {

float clockwise_degrees(const glm::vec3& toward) {
    const glm::vec3 flat = unit_or({toward.x, toward.y, 0}, {1, 0, 0});
    const double acute = exact_acos(std::min(1.F, std::abs(flat.x))) * (180 / pi);
    const double half = flat.x < 0 ? 180 - acute : acute;
    return static_cast<float>(flat.y < 0 ? 360 - half : half);
}

// The bone that a node rides on: its own, or the nearest above it. -1 if there is none.
int carrying_bone(const Subject& subject, int node) {
    for (; node >= 0; node = subject.model.nodes[node].parent) {
        const auto found = std::ranges::find(subject.mesh.bones, node, &Bone::node);
        if (found != subject.mesh.bones.end())
            return static_cast<int>(found - subject.mesh.bones.begin());
    }
    return -1;
}

float middle_depth(const Mesh& mesh, const Stance& stance) {
    float sum = 0;
    for (std::size_t i = 0; i < mesh.bones.size(); ++i) {
        const float depth =
            transform_point(stance.bones[i].to_screen, mesh.bones[i].extent.center).z;
        sum += depth * static_cast<float>(mesh.bones[i].triangles);
    }
    return sum / static_cast<float>(mesh.triangle_count);
}

class Annotator {
public:
    Annotator(const Subject& subject, const Framing& framing, double yaw_degrees)
        : subject_(subject),
          lens_(framing.lens),
          view_(framing.view(yaw_degrees)),
          scale_(static_cast<float>(subject.recipe.settings.scale)) {}

    // A socket goes wherever flicker control has put its bone, so that it stays on the drawing.
    [[nodiscard]] Socket socket(int node, const glm::mat4x3& in_world, const Pose& pose,
                                const Stance& stance) const {
        glm::mat4x3 on_screen = compose(view_, in_world);
        const int bone = carrying_bone(subject_, node);
        if (const auto to_bone = bone < 0 ? std::nullopt : inverted(pose.bones[bone])) {
            on_screen = compose(stance.bones[bone].to_screen, compose(*to_bone, in_world));
            on_screen[3] += stance.bones[bone].shift_pixels();
        }
        return {subject_.model.nodes[node].name, to_pixel(on_screen[3]),
                clockwise_degrees(on_screen[1]),
                on_screen[3].z >= middle_depth(subject_.mesh, stance)};
    }

    [[nodiscard]] Rect hit_box(const Box& bounds) const {
        Box flat;
        for (const float depth : {bounds.low.z, bounds.high.z}) {
            flat.add({to_pixel({bounds.low.x, bounds.low.y, depth}), 0});
            flat.add({to_pixel({bounds.high.x, bounds.high.y, depth}), 0});
        }
        return {round_to_int(flat.low.x), round_to_int(flat.low.y), round_to_int(flat.high.x),
                round_to_int(flat.high.y)};
    }

private:
    [[nodiscard]] glm::vec2 to_pixel(const glm::vec3& point) const {
        const glm::vec2 pixel =
            glm::vec2(point) * (scale_ * (lens_.perspective() ? zoom_at(lens_, point.z) : 1));
        return std::abs(pixel.x) + std::abs(pixel.y) < 1e8F ? pixel : glm::vec2(0);
    }

    const Subject& subject_;
    Lens lens_;
    glm::mat4x3 view_;
    float scale_;
};

}  // namespace

void annotate(const Subject& subject, const Framing& framing, const Act& act,
              const Performance& performance, std::span<const Stance> stances, Strip& strip) {
    const Annotator annotator(subject, framing, strip.yaw_degrees);
    for (std::size_t i = 0; i < strip.frames.size(); ++i) {
        SheetFrame& frame = strip.frames[i];
        for (std::size_t k = 0; k < subject.sockets.size(); ++k) {
            frame.sockets.push_back(annotator.socket(subject.sockets[k], performance.sockets[i][k],
                                                     performance.poses[i], stances[i]));
        }
        for (const PartGroup& part : subject.hit_boxes) {
            const Box bounds =
                measure(subject.mesh, shared_pieces(part.pieces, act.pieces), stances[i]);
            if (!bounds.empty()) frame.hit_boxes.push_back({part.name, annotator.hit_box(bounds)});
        }
        std::vector<std::pair<float, std::string>> depths;
        for (const PartGroup& item : subject.layers)
            depths.emplace_back(measure(subject.mesh, item.pieces, stances[i]).center().z,
                                item.name);
        std::ranges::sort(depths);
        for (const auto& entry : depths) frame.layer_order.push_back(entry.second);
    }
    for (const Event& event : act.events) {
        std::ranges::min_element(strip.frames, {}, [&](const SheetFrame& frame) {
            return std::abs(frame.clip_seconds - event.seconds);
        })->events.push_back(event.name);
    }
}

}  // namespace dotbake
