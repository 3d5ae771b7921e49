// The hero's skeleton: where its joints rest, and how a pose turns them.
#pragma once

#include <string>
#include <vector>

#include "gltf_document.h"
#include "shapes.h"

namespace dotbake {

// Also the joints' node numbers. A limb is three joints in a row.
// clang-format off
enum Joint {
    hips, chest, head, cape_top, cape_hem,
    left_arm, left_forearm, left_hand, right_arm, right_forearm, right_hand,
    left_thigh, left_shin, left_foot, right_thigh, right_shin, right_foot,
    joint_count
};
// clang-format on

// Where a wrist or an ankle is, and how the hand or foot is turned.
struct Goal {
    glm::vec3 position{};
    glm::vec3 degrees{};
};

// All in the model's space, so that a foot stays planted whatever the hips do.
struct HeroPose {
    glm::vec3 shift{};  // Of the hips, from rest.
    glm::vec3 chest_degrees{};
    glm::vec3 head_degrees{};
    glm::vec2 cape_lift_degrees{};  // At the shoulders and at the hem.
    Goal sword;
    Goal shield;
    Goal left_ankle;
    Goal right_ankle;
};

glm::vec3 rest_position(int joint);

// Adds the joints to a document that has no nodes yet, and returns their skin.
int add_skeleton(GltfDocument& document);

// The poses are spread evenly, from the clip's start to its end.
void add_clip(GltfDocument& document, const std::string& name, float seconds,
              const std::vector<HeroPose>& poses);

}  // namespace dotbake
