// Finds the bones that move as one throughout a clip, such as a head and its helmet.
#pragma once

#include <span>
#include <vector>

#include "scene/mesh.h"

namespace dotbake {

struct RigidGroup {
    int leader = 0;
    int parent = -1;         // An earlier group.
    Extent extent;           // Of all its bones, in the leader's space.
    glm::vec3 joint{0};      // Where it hangs from its parent, in the leader's space.
    std::vector<int> bones;  // The leader first.
};

// Bones join a group if they never stray from it by more than `tolerance`, in world units.
std::vector<RigidGroup> find_rigid_groups(const Mesh& mesh, std::span<const Pose> poses,
                                          float tolerance);

}  // namespace dotbake
