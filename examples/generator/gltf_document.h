// Writes glTF. The example generator and the tests build their models with it.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace dotbake {

class GltfDocument {
public:
    // The document, to be edited freely. `buffers` is filled in on writing.
    nlohmann::json json{{"asset", {{"version", "2.0"}}}};

    // Appends to a top-level list, such as "nodes". This and the rest return the new index.
    int add(const std::string& list, nlohmann::json item);

    int add_view(const void* data, std::size_t size);
    int add_accessor(const std::vector<float>& values);
    int add_accessor(const std::vector<glm::vec2>& values);
    int add_accessor(const std::vector<glm::vec3>& values);
    int add_accessor(const std::vector<glm::vec4>& values);
    int add_accessor(const std::vector<glm::mat4>& values);
    int add_accessor(const std::vector<glm::u16vec4>& joints);
    int add_accessor(const std::vector<std::uint32_t>& indices);

    // An image, a sampler and the texture that joins them.
    int add_texture(const std::string& png, nlohmann::json sampler = nlohmann::json::object());

    // Adds a channel to the animation of that name, which is made if need be.
    template <typename Value>
    void animate(const std::string& clip, int node, const std::string& path,
                 const std::vector<float>& times, const std::vector<Value>& values,
                 const std::string& interpolation = "LINEAR") {
        const int input = add_accessor(times);
        add_channel(
            clip, node, path,
            {{"input", input}, {"output", add_accessor(values)}, {"interpolation", interpolation}});
    }

    // Without a scene, one is added that holds every root node.
    [[nodiscard]] std::string glb() const;

private:
    int add_floats(const float* values, std::size_t count, int width, const std::string& type);
    void add_channel(const std::string& clip, int node, const std::string& path,
                     nlohmann::json sampler);

    std::string binary_;
};

}  // namespace dotbake
