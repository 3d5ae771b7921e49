#include "bake/performance.h"

#include "base/exact_math.h"
#include "base/parallel.h"
#include "motion/snap.h"

namespace dotbake {

glm::mat3 onto_ground(const glm::mat4x3& view) {
    const glm::vec3 up = glm::normalize(view[1]);
    return glm::mat3(1) - glm::outerProduct(up, up);
}

Performance perform(const Subject& subject, const Act& act, const Framing& framing, bool snapped) {
    const int count = static_cast<int>(act.take.frames.size());
    Performance performance{std::vector<Pose>(count), std::vector<glm::vec3>(count),
                            std::vector<std::vector<glm::mat4x3>>(count)};
    std::vector<int> watched = subject.sockets;
    if (framing.followed_node >= 0) watched.push_back(framing.followed_node);
    parallel_chunks(count, 16, [&](int first, int end) {
        for (int frame = first; frame < end; ++frame) {
            PosedFrame posed = pose_frame(subject.puppet(), act.take, frame, watched);
            if (act.spins || framing.followed_node >= 0) {
                const double degrees = act.spins ? 360 * act.take.frames[frame].clip_seconds /
                                                       act.take.clip->end_seconds
                                                 : 0;
                glm::mat4x3 move(rotation_about(1, degrees));
                move[3] = framing.pivot - glm::mat3(move) * (framing.followed_node >= 0
                                                                 ? posed.watched.back()[3]
                                                                 : framing.pivot);
                for (glm::mat4x3& bone : posed.pose.bones) bone = compose(move, bone);
                for (glm::mat4x3& node : posed.watched) node = compose(move, node);
            }
            performance.poses[frame] = std::move(posed.pose);
            performance.sockets[frame] = std::move(posed.watched);
            performance.removed_travel[frame] = posed.removed_travel;
        }
    });
    // Under perspective a part has no one drawing to move around.
    if (snapped && act.steady && !framing.lens.perspective()) {
        constexpr double stray_pixels = 0.11;
        performance.groups =
            find_rigid_groups(subject.mesh, performance.poses,
                              static_cast<float>(stray_pixels / framing.pixels_per_meter));
    }
    return performance;
}

std::vector<Stance> stances_of(const Performance& performance, const Act& act,
                               const glm::mat4x3& view) {
    std::vector<Stance> stances;
    stances.reserve(performance.poses.size());
    for (const Pose& pose : performance.poses) stances.push_back(true_stance(pose, view));
    if (!performance.groups.empty()) snap_stances(stances, performance.groups, act.take.loop);
    return stances;
}

}  // namespace dotbake
