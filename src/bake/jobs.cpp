#include "bake/jobs.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.h"

namespace dotbake {
namespace {

// The name goes into JSON and TOML files, which would be invalid with it.
void refuse_name_outside_utf8(const std::filesystem::path& input) {
    try {
        static_cast<void>(nlohmann::json(to_utf8(input.filename())).dump());
    } catch (const nlohmann::json::type_error&) {
        throw Error(to_utf8(input), "the file's name is not UTF-8", "Rename the file.");
    }
}

}  // namespace

std::vector<std::vector<Recipe>> read_recipes(const Job& job) {
    if (job.inputs.empty()) throw Error("", "there is no input", "Name a model or a recipe.");
    std::ranges::for_each(job.inputs, refuse_name_outside_utf8);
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
