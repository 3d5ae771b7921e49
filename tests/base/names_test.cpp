#include "base/names.h"

#include <random>
#include <set>

#include "base/text.h"
#include "support/catch.h"

namespace dotbake::test {
namespace {

using Names = std::vector<std::string>;

std::string random_text(std::mt19937& random, std::string_view alphabet) {
    std::string text(random() % 6, ' ');
    for (char& c : text) c = alphabet[random() % alphabet.size()];
    return text;
}

bool matches_by_definition(std::string_view glob, std::string_view name) {
    if (glob.empty()) return name.empty();
    if (glob[0] == '*') {
        return matches_by_definition(glob.substr(1), name) ||
               (!name.empty() && matches_by_definition(glob, name.substr(1)));
    }
    return !name.empty() && (glob[0] == '?' || glob[0] == name[0]) &&
           matches_by_definition(glob.substr(1), name.substr(1));
}

}  // namespace

TEST_CASE("in a glob, * is any run of characters and ? is any one") {
    CHECK(glob_matches("?く", "歩く"));
    CHECK(!glob_matches("walk", "Walk"));
    std::mt19937 random(3);
    for (int i = 0; i < 3000; ++i) {
        const std::string glob = random_text(random, "ab*?");
        const std::string name = random_text(random, "ab");
        CAPTURE(glob, name);
        REQUIRE(glob_matches(glob, name) == matches_by_definition(glob, name));
    }
}

TEST_CASE("a literal glob matches its own name and no other") {
    std::mt19937 random(4);
    for (int i = 0; i < 2000; ++i) {
        const std::string name = random_text(random, "a*?\\, [");
        const std::string other = random_text(random, "a*?\\, [");
        CAPTURE(name, other);
        REQUIRE(glob_matches(literal_glob(name), name));
        REQUIRE(glob_matches(literal_glob(name), other) == (name == other));
    }
}

TEST_CASE("the name suggested is the one that was nearly typed") {
    const Names clips{"Idle", "Walk", "Walking_Backwards", "1H_Melee_Attack_Chop"};
    CHECK(did_you_mean("Wlak", clips) == "Did you mean \"Walk\"? ");
    CHECK(did_you_mean("IDLE", clips) == "Did you mean \"Idle\"? ");
    CHECK(did_you_mean("*chop", clips) == "Did you mean \"1H_Melee_Attack_Chop\"? ");
}

TEST_CASE("repeated and missing names are numbered, and leave the others as they are") {
    Names names{"a", "a", "a_2", ""};
    complete_names(names, "node");
    CHECK(names == Names{"a", "a_3", "a_2", "node_3"});
}

TEST_CASE("file names are valid everywhere, and distinct even where case is ignored") {
    std::mt19937 random(5);
    Names names(2000);
    for (std::string& name : names) name = random_text(random, "aA_2./\\: \n*");
    std::set<std::string> seen;
    for (const std::string& file : file_names_for(names)) {
        CAPTURE(file);
        REQUIRE(seen.insert(ascii_lower(file)).second);
        REQUIRE(file.find_first_of("/\\:\n*") == std::string::npos);
        REQUIRE(file.find_first_not_of(". ") == 0);
        REQUIRE(file.find_last_not_of(". ") == file.size() - 1);
    }
    CHECK(file_names_for({std::string(300, 'x')})[0].size() < 200);
}

TEST_CASE("a file name changes only where it has to") {
    const Names fine{"Walk", "Come", "Бег", "Сон", "café", "cafè", "歩く", "走る"};
    CHECK(file_names_for(fine) == fine);
    CHECK(file_names_for({"CON", "nul.x", "COM1"}) == Names{"_CON", "_nul.x", "_COM1"});
    CHECK(file_names_for({"Бег", "бег", "É", "é", "Ł", "ł", "Ａ", "ａ"}) ==
          Names{"Бег", "бег_2", "É", "é_2", "Ł", "ł_2", "Ａ", "ａ_2"});
}

TEST_CASE("a name cannot break out of a string, a shell word or a terminal") {
    CHECK(quoted_string("a\"b\\c\n") == R"("a\"b\\c\u000a")");
    CHECK(shell_word("it's $HOME") == R"('it'\''s $HOME')");
    CHECK(printable("\x1b[2J") == "\\u001b[2J");
}

TEST_CASE("a number is finite, and fills its text") {
    CHECK(parse_number("+1.5e1") == 15);
    for (const char* text : {"", "1,5", "12px", "nan", "inf", "1e999", "+-1"})
        CHECK(!parse_number(text));
}

}  // namespace dotbake::test
