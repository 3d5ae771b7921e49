// Snap and hold: each part moves by whole pixels and keeps one orientation for as long as it
// can, so that a bobbing head is the same drawing, moved.
#pragma once

#include <span>
#include <vector>

#include "motion/rigid_groups.h"
#include "scene/mesh.h"

namespace dotbake {

// The pose as `view` sees it, unchanged.
Stance true_stance(const Pose& pose, const glm::mat4x3& view);

// The stance with its shifts folded in, and then `change` applied to the screen.
Stance transformed(const Stance& stance, const glm::mat4x3& change);

// Snaps the true stances of a whole clip. No point moves by more than `snap_reach_pixels`.
void snap_stances(std::span<Stance> stances, std::span<const RigidGroup> groups, bool loop);

constexpr int snap_reach_pixels = 3;

}  // namespace dotbake
