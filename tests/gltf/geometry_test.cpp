#include <meshoptimizer.h>

#include <array>
#include <cmath>
#include <limits>

#include "gltf/meshopt.h"
#include "scene/hierarchy.h"
#include "support/folders.h"
#include "support/reading.h"

namespace dotbake::test {
namespace {

using Indices = std::vector<std::uint32_t>;

const std::string primitive = "/meshes/0/primitives/0";
const Image red_square({0, -10, 10, 0}, red);

Primitive primitive_in(const GltfDocument& document) {
    return model_of(document).shapes.at(0).primitives.at(0);
}

template <typename T>
int add_view_of(GltfDocument& document, const std::vector<T>& values) {
    return document.add_view(values.data(), values.size() * sizeof(T));
}

// Gives an accessor other bytes, of another type.
template <typename T>
void refill(GltfDocument& document, int accessor, int component_type,
            const std::vector<T>& values) {
    const int view = add_view_of(document, values);
    document.json["accessors"][accessor]["bufferView"] = view;
    document.json["accessors"][accessor]["componentType"] = component_type;
}

template <typename T>
void check_component_type(int component_type) {
    CAPTURE(component_type);
    constexpr T least = std::numeric_limits<T>::min();
    constexpr T most = std::numeric_limits<T>::max();
    GltfDocument document = square_document();
    refill<T>(document, 2, component_type, {least, most, 0, 0, 0, 0, 0, 0});
    CHECK(primitive_in(document).uv_sets[0][0] == glm::vec2(least, most));
    put(document, "/accessors/2/normalized", "true");
    CHECK(primitive_in(document).uv_sets[0][0] == glm::vec2(least < 0 ? -1 : 0, 1));
}

template <typename Value>
void set_attribute(GltfDocument& document, const char* name, const Value& at_every_vertex) {
    const int accessor = document.add_accessor(std::vector(4, at_every_vertex));
    primitive_of(document, 0)["attributes"][name] = accessor;
}

// The square on a skin of eight joints, of which joint N stands N metres to the right.
GltfDocument skinned_square() {
    GltfDocument document = square_document();
    for (int joint = 0; joint < 8; ++joint)
        put(document, "/nodes/-", R"({"translation": [)" + std::to_string(joint) + ", 0, 0]}");
    put(document, "/skins", R"([{"joints": [1, 2, 3, 4, 5, 6, 7, 8]}])");
    put(document, "/nodes/0/skin", "0");
    set_attribute(document, "JOINTS_0", glm::u16vec4(0, 1, 2, 3));
    return document;
}

int left_edge(const GltfDocument& document) {
    return opaque_bounds(front_of(document, {"camera.pivot=0,0,0"})).left;
}

template <typename Element>
Element through_meshopt(const Element& element, const char* filter) {
    std::string packed(meshopt_encodeVertexBufferBound(1, sizeof element), '\0');
    meshopt_encodeVertexVersion(0);
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()),
                                             packed.size(), &element, 1, sizeof element));
    const Json extension{
        {"mode", "ATTRIBUTES"}, {"count", 1}, {"byteStride", sizeof element}, {"filter", filter}};
    Element result{};
    gltf::decode_meshopt(gltf::Field(extension), packed)
        .copy(reinterpret_cast<char*>(&result), sizeof result);
    return result;
}

}  // namespace

TEST_CASE("integers of every type are read as they are, or as fractions when normalized") {
    check_component_type<std::int8_t>(5120);
    check_component_type<std::uint8_t>(5121);
    check_component_type<std::int16_t>(5122);
    check_component_type<std::uint16_t>(5123);
}

TEST_CASE("indices may be bytes or shorts, but not signed") {
    GltfDocument document = square_document();
    refill<std::uint8_t>(document, 3, 5121, {3, 2, 1, 0, 1, 2});
    CHECK(primitive_in(document).indices == Indices{3, 2, 1, 0, 1, 2});
    refill<std::uint16_t>(document, 3, 5123, {1, 2, 3, 2, 1, 0});
    CHECK(primitive_in(document).indices == Indices{1, 2, 3, 2, 1, 0});
    put(document, "/accessors/3/componentType", "5122");
    CHECK_REFUSED(model_of(document), "must be an unsigned integer type");
}

TEST_CASE("interleaved attributes are picked apart by stride and offset") {
    GltfDocument document = square_document();
    refill<float>(document, 0, 5126,
                  {0, 0, 0, 10, 11, 1, 0, 0, 12, 13, 1, 1, 0, 14, 15, 0, 1, 0, 16, 17});
    put(document, "/bufferViews/4/byteStride", "20");
    put(document, "/accessors/2/bufferView", "4");
    put(document, "/accessors/2/byteOffset", "12");
    CHECK(primitive_in(document).positions[2] == glm::vec3(1, 1, 0));
    CHECK(primitive_in(document).uv_sets[0][3] == glm::vec2(16, 17));
    put(document, "/accessors/2/byteOffset", "16");
    CHECK_REFUSED(model_of(document), "accessors[2] needs 84 bytes of a buffer view of 80");
}

TEST_CASE("a sparse accessor replaces single elements, of its data or of zeros") {
    GltfDocument document = square_document();
    add_view_of<std::uint8_t>(document, {1, 3, 4});
    add_view_of<float>(document, {5, 6, 7, 8, 9, 10});
    put(document, "/accessors/0/sparse", R"({"count": 2, "values": {"bufferView": 5},
        "indices": {"bufferView": 4, "componentType": 5121}})");
    using Points = std::vector<glm::vec3>;
    CHECK(primitive_in(document).positions == Points{{0, 0, 0}, {5, 6, 7}, {1, 1, 0}, {8, 9, 10}});
    document.json["accessors"][0].erase("bufferView");
    CHECK(primitive_in(document).positions == Points{{0, 0, 0}, {5, 6, 7}, {0, 0, 0}, {8, 9, 10}});
    put(document, "/accessors/0/sparse/indices/byteOffset", "1");
    CHECK_REFUSED(model_of(document), "replaces an element that does not exist");
}

TEST_CASE("strips, fans, loops and points become the lists that the specification gives") {
    GltfDocument document = square_document();
    primitive_of(document, 0).erase("indices");
    const auto in_mode = [&](int mode) {
        primitive_of(document, 0)["mode"] = mode;
        const Primitive read = primitive_in(document);
        return std::pair(read.topology, read.indices);
    };
    CHECK(in_mode(0) == std::pair(Topology::points, Indices{0, 1, 2, 3}));
    CHECK(in_mode(1) == std::pair(Topology::lines, Indices{0, 1, 2, 3}));
    CHECK(in_mode(2) == std::pair(Topology::lines, Indices{0, 1, 1, 2, 2, 3, 3, 0}));
    CHECK(in_mode(3) == std::pair(Topology::lines, Indices{0, 1, 1, 2, 2, 3}));
    CHECK(in_mode(4) == std::pair(Topology::triangles, Indices{0, 1, 2}));
    CHECK(in_mode(5) == std::pair(Topology::triangles, Indices{0, 1, 2, 2, 1, 3}));
    CHECK(in_mode(6) == std::pair(Topology::triangles, Indices{0, 1, 2, 0, 2, 3}));
}

TEST_CASE("a point is one pixel, and a line is one pixel wide") {
    GltfDocument document;
    add_part(document, "ends", {.positions = {{0.05F, 0.05F, 0}, {0.95F, 0.05F, 0}}}, matt(red));
    put(document, primitive + "/mode", "0");
    CHECK(count_opaque(front_of(document)) == 2);
    put(document, primitive + "/mode", "1");
    CHECK(drawing_of(front_of(document)) == Image({0, 0, 10, 1}, red));
}

TEST_CASE("a primitive without positions is passed over") {
    GltfDocument document = square_document();
    put(document, "/meshes/0/primitives/-", R"({"attributes": {"NORMAL": 1}})");
    CHECK(front_of(document) == red_square);
}

TEST_CASE("triangles without normals are shaded flat, and zero normals are mended") {
    GltfDocument document;
    add_part(
        document, "fold",
        {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .indices = {0, 1, 2, 0, 2, 3}},
        matt(red));
    const Primitive fold = primitive_in(document);
    for (std::size_t i = 0; i < 6; ++i)
        CHECK(fold.normals[fold.indices[i]] == (i < 3 ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));

    document = square_document();
    set_attribute(document, "NORMAL", glm::vec3(0));
    CHECK(primitive_in(document).normals == std::vector(4, glm::vec3(0, 0, 1)));
}

TEST_CASE("all of more than four weights pull on a vertex") {
    GltfDocument document = skinned_square();
    set_attribute(document, "JOINTS_1", glm::u16vec4(4, 5, 6, 7));
    set_attribute(document, "WEIGHTS_0", glm::vec4(0.125F));
    set_attribute(document, "WEIGHTS_1", glm::vec4(0.125F));
    CHECK(left_edge(document) == 35);
}

TEST_CASE("weights that hold NaN, or do not add up to one, are brought to one") {
    GltfDocument document = skinned_square();
    set_attribute(document, "WEIGHTS_0", glm::vec4(NAN, 3, 0, 3));
    CHECK(left_edge(document) == 20);
    set_attribute(document, "WEIGHTS_0", glm::vec4(0));
    CHECK(left_edge(document) == 0);
}

TEST_CASE("a skinned mesh follows its joints, and not its own node") {
    GltfDocument document = skinned_square();
    set_attribute(document, "WEIGHTS_0", glm::vec4(0, 0, 0, 1));
    put(document, "/nodes/0/translation", "[9, 0, 0]");
    CHECK(left_edge(document) == 30);
    put(document, "/skins/0/joints", "[1, 2]");
    CHECK_REFUSED(model_of(document), "uses joint 3 but its skin has only 2");
}

TEST_CASE("morph weights come from the clip, or else the node, or else the mesh") {
    GltfDocument document = square_document();
    document.add_accessor(std::vector(4, glm::vec3(1, 0, 0)));
    put(document, primitive + "/targets", R"([{"POSITION": 4}])");
    put(document, "/meshes/0/weights", "[0.2]");
    CHECK(left_edge(document) == 2);
    put(document, "/nodes/0/weights", "[0.5]");
    CHECK(left_edge(document) == 5);
    document.animate<float>("grow", 0, "weights", {0}, {0.8F});
    CHECK(left_edge(document) == 8);
}

TEST_CASE("a mirrored part keeps its front, and only a double-sided one shows its back") {
    GltfDocument document = square_document();
    put(document, "/nodes/0/scale", "[-1, 1, 1]");
    CHECK(front_of(document) == Image({-10, -10, 0, 0}, red));
    CHECK_REFUSED(front_of(document, {"camera.directions=n"}), "every frame came out empty");
    put(document, "/materials/0/doubleSided", "true");
    CHECK(front_of(document, {"camera.directions=n"}) == red_square);
}

TEST_CASE("instances are placed within their node") {
    GltfDocument document = square_document();
    document.add_accessor(std::vector<glm::vec3>{{0, 0, 0}, {4, 0, 0}});
    put(document, "/nodes/0/scale", "[0.5, 1, 1]");
    put(document, "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "4");
    const Image frame = front_of(document);
    CHECK(opaque_bounds(frame) == Rect{0, -10, 25, 0});
    CHECK(count_opaque(frame) == 100);
}

TEST_CASE("the file's own scene is baked, unless another is named") {
    GltfDocument document = square_document();
    add_part(document, "other", quad({0, 0}, {1, 1}, -1), matt(blue));
    put(document, "/scenes", R"([{"name": "Day", "nodes": [0]}, {"nodes": [1]}])");
    put(document, "/scene", "1");
    CHECK(front_of(document).at(5, -5) == blue);
    CHECK(front_of(document, {"scene=Day"}) == red_square);
    CHECK_REFUSED(front_of(document, {"scene=Dya"}), "Did you mean \"Day\"?");
}

TEST_CASE("an avatar faces the viewer in either version of VRM") {
    GltfDocument document = square_document();
    put(document, "/extensions", R"({"VRMC_vrm": {}})");
    CHECK(front_of(document) == red_square);
    put(document, "/extensions", R"({"VRM": {}})");
    put(document, "/nodes/0/rotation", "[0, 1, 0, 0]");
    CHECK(front_of(document) == red_square);
}

TEST_CASE("an animation pointer moves a node, and one to anything else is warned of") {
    GltfDocument document = square_document();
    document.animate<glm::vec3>("", 0, "translation", {0}, {{0.7F, 0, 0}});
    const std::string target = "/animations/0/channels/0/target";
    put(document, target, R"({"path": "pointer"})");
    put(document, target + "/extensions/KHR_animation_pointer/pointer",
        R"("/nodes/0/translation")");
    CHECK(left_edge(document) == 7);
    CHECK(model_of(document).clips[0].name == "animation_0");
    put(document, target + "/extensions/KHR_animation_pointer/pointer",
        R"("/materials/0/emissiveFactor")");
    CHECK_THAT(model_of(document).warnings.at(0).cause, holds("/materials/0/emissiveFactor"));
}

TEST_CASE("a channel with a misspelt path is refused, not left still") {
    GltfDocument document = square_document();
    document.animate<glm::vec3>("move", 0, "Translation", {0}, {{1, 0, 0}});
    CHECK_REFUSED(model_of(document), "target.path is \"Translation\", but must be translation");
}

TEST_CASE("meshopt's filters give what the extension's text says") {
    using Shorts = std::array<std::int16_t, 4>;
    using Chars = std::array<std::int8_t, 4>;
    // Halfway from z to x is (1, 0, 1) over root 2. The corners of the square fold to -z.
    CHECK(through_meshopt(Chars{50, 0, 100, 9}, "OCTAHEDRAL") == Chars{90, 0, 90, 9});
    CHECK(through_meshopt(Shorts{2047, -2047, 2047, 0}, "OCTAHEDRAL") == Shorts{0, 0, -32767, 0});
    // A stored full scale is 1 over root 2, which leaves the same for the component left out.
    CHECK(through_meshopt(Shorts{2047, 0, 0, 2047}, "QUATERNION") == Shorts{23170, 0, 0, 23170});
    CHECK(through_meshopt(Shorts{0, 0, 0, 2045}, "QUATERNION") == Shorts{0, 32767, 0, 0});
    // -3 times 2 to the power -2.
    CHECK(std::bit_cast<float>(through_meshopt(0xFEFFFFFDU, "EXPONENTIAL")) == -0.75F);
    CHECK_REFUSED(through_meshopt(Chars{}, "QUATERNION"), "a filter that suits the stride");
    CHECK_REFUSED(through_meshopt(Shorts{}, "COLOR"), "filter is \"COLOR\"");
}

TEST_CASE("a triangle is the same when quantized, or compressed with meshopt or Draco") {
    const auto corners = [](const std::string& file) {
        const Model model = load_model(source_path("tests/cases") / file);
        const auto node = std::ranges::find(model.nodes, 0, &Node::shape) - model.nodes.begin();
        const glm::mat4 world = world_matrices(model, rest_transforms(model)).at(node);
        std::vector<glm::vec3> points = model.shapes[0].primitives[0].positions;
        for (glm::vec3& point : points) point = world * glm::vec4(point, 1);
        return points;
    };
    const std::string file =
        GENERATE("ok_quantized.glb", "ok_meshopt.glb", "ok_meshopt.gltf", "ok_draco.gltf");
    CAPTURE(file);
    CHECK(std::ranges::is_permutation(corners(file), corners("ok_triangle.gltf"), close_to));
}

}  // namespace dotbake::test
