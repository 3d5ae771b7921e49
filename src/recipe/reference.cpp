#include "recipe/reference.h"

#include <fmt/format.h>

#include "recipe/recipe.h"

namespace dotbake {
namespace {

std::string code_cell(std::string_view text) {
    std::string cell;
    for (const char c : text) cell += c == '|' ? std::string("\\|") : std::string(1, c);
    return cell.empty() ? "" : "`" + cell + "`";
}

std::string sections_cell(unsigned scopes) {
    std::vector<std::string_view> names;
    if ((scopes & in_clip) != 0) names.emplace_back("clip");
    if ((scopes & in_part) != 0) names.emplace_back("part");
    if ((scopes & in_color) != 0) names.emplace_back("color");
    const bool only = !names.empty() && (scopes & in_recipe) == 0;
    return fmt::format("{}{}", fmt::join(names, ", "), only ? " only" : "");
}

std::string heading(std::string_view table) {
    if (table.empty()) return "Top level";
    if (table == "morph") return "`[morph.\"GLOB\"]`";
    return fmt::format(fmt::runtime(table == "attach" ? "`[[{}]]`" : "`[{}]`"), table);
}

}  // namespace

std::string settings_reference() {
    std::string page =
        "# Settings\n\n"
        "This page is the output of `dotbake settings`. [Recipes](recipes.md) explains tables and\n"
        "sections. `--set TABLE.KEY=VALUE` reaches any setting, and the value `auto` unsets one.\n";
    for (const std::string_view table :
         {"", "camera", "animation", "style", "output", "morph", "attach"}) {
        page += fmt::format(
            "\n## {}\n\n| Key | Flag | Default | Takes | Sections | Meaning "
            "|\n|---|---|---|---|---|---|\n",
            heading(table));
        for (const Setting& setting : setting_table()) {
            const std::size_t dot = setting.key.find('.');
            if (setting.key.substr(0, dot == std::string_view::npos ? 0 : dot) != table) continue;
            page +=
                fmt::format("| {} | {} | {} | {} | {} | {} |\n", code_cell(key_in_section(setting)),
                            code_cell(setting.flag), code_cell(setting.fallback),
                            describe_type(setting), sections_cell(setting.scopes), setting.help);
        }
    }
    return page;
}

}  // namespace dotbake
