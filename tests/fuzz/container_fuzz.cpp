// The GLB container, and the JSON as far as its version and extensions.
#include <nlohmann/json.hpp>

#include "gltf/container.h"
#include "target.h"

namespace dotbake::fuzz {
namespace {

void parse(std::string_view file) {
    const gltf::Container container = gltf::split_container(file, ".glb");
    for (const std::string_view chunk : {container.json, container.binary})
        require(chunk.empty() || (chunk.begin() >= file.begin() && chunk.end() <= file.end()));
    require(gltf::parse_document(container.json).is_object());
}

}  // namespace
}  // namespace dotbake::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return dotbake::fuzz::try_input(data, size, dotbake::fuzz::parse);
}
