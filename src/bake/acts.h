// Chooses the clips to bake, and applies the recipe's [clip] sections to them.
#pragma once

#include "bake/subject.h"

namespace dotbake {

// Fills in the subject's acts. May add the clips `rest` and `turntable` to its model.
void plan_acts(Subject& subject);

}  // namespace dotbake
