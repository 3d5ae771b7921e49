// Hangs one model on a joint of another.
#pragma once

#include <string>

#include "scene/model.h"

namespace dotbake {

// Adds a node called `name` below `joint`, with the item's default scene below it. `placement`
// is along the joint's axes but in world units, so a rig in centimetres does not shrink the item.
void attach(Model item, const std::string& name, int joint, const glm::mat4& placement,
            Model& model);

}  // namespace dotbake
