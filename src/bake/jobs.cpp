#include "bake/jobs.h"

#include <algorithm>

namespace dotbake {

std::vector<std::vector<Recipe>> read_recipes(const Job& job) {
    if (job.inputs.empty()) throw Error("", "there is no input", "Name a model or a recipe.");
    std::vector<Entry> overrides;
    for (const Override& one : job.overrides) {
        std::ranges::copy(
            parse_assignment(one.key, one.value, one.place.empty() ? one.key : one.place),
            std::back_inserter(overrides));
    }
    std::vector<std::vector<Recipe>> recipes;
    recipes.reserve(job.inputs.size());
    for (const std::filesystem::path& input : job.inputs)
        recipes.push_back(load_recipes(input, overrides));
    return recipes;
}

}  // namespace dotbake
