// An act's poses, and the stances in which a camera sees them.
#pragma once

#include <vector>

#include "bake/subject.h"
#include "motion/rigid_groups.h"
#include "raster/camera.h"

namespace dotbake {

// One camera serves every clip and direction.
struct Framing {
    double pixels_per_meter = 0;
    double pitch_degrees = 0;
    glm::vec3 pivot{0};
    int followed_node = -1;  // A perspective camera keeps it where the pivot is.
    Lens lens;               // Its window is the cell.
    std::string limiting_clip;

    [[nodiscard]] glm::mat4x3 view(double yaw_degrees) const {
        return view_matrix(yaw_degrees, pitch_degrees, pixels_per_meter, pivot);
    }
};

// Flattens the screen onto the level ground through the pivot.
glm::mat3 onto_ground(const glm::mat4x3& view);

// What all of an act's directions share.
struct Performance {
    std::vector<Pose> poses;
    std::vector<glm::vec3> removed_travel;
    std::vector<std::vector<glm::mat4x3>> sockets;  // For each frame, in the world.
    std::vector<RigidGroup> groups;                 // Empty unless its stances are to be snapped.
};

Performance perform(const Subject& subject, const Act& act, const Framing& framing, bool snapped);

std::vector<Stance> stances_of(const Performance& performance, const Act& act,
                               const glm::mat4x3& view);

}  // namespace dotbake
