// The first step of every command: from a job's inputs to recipes.
#pragma once

#include <vector>

#include "dotbake/dotbake.h"
#include "recipe/recipe.h"

namespace dotbake {

// For each input, its variants. All are read before any is baked, so that a slip shows at once.
std::vector<std::vector<Recipe>> read_recipes(const Job& job);

}  // namespace dotbake
