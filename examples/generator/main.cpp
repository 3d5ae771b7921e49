// Writes the example models into a folder.
#include <exception>
#include <filesystem>
#include <iostream>

#include "base/files.h"
#include "models.h"

namespace dotbake {
namespace {

void write_models(const std::filesystem::path& folder) {
    GltfDocument hero = make_hero();
    add_idle(hero);
    GltfDocument glade = hero;
    add_scenery(glade);
    add_walk(hero);
    add_attack(hero);

    std::filesystem::create_directories(folder);
    const auto write = [&](const char* name, const GltfDocument& document) {
        write_file(folder / name, document.glb(), folder / name);
    };
    write("hero.glb", hero);
    write("glade.glb", glade);
    write("ball.glb", make_ball());
    write("bush.glb", make_bush());
    write("grass.glb", make_grass());
}

}  // namespace
}  // namespace dotbake

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') {
        std::cerr << "Writes the example models.\nUsage: dotbake_examples DIR\n";
        return 2;
    }
    try {
        dotbake::write_models(dotbake::path_from_utf8(argv[1]));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
