// Compiles tinygltf with the options that CMakeLists.txt gives it: no files and no images.
#include <fstream>
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
