#include <cmath>
#include <random>

#include "base/color.h"
#include "base/exact_math.h"
#include "support/catch.h"

namespace dotbake::test {
namespace {

// The largest error over many seeded inputs.
template <typename ErrorAt>
double worst_error(double low, double high, ErrorAt error_at) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> input(low, high);
    double worst = std::max(std::abs(error_at(low)), std::abs(error_at(high)));
    for (int i = 0; i < 5000; ++i) worst = std::max(worst, std::abs(error_at(input(random))));
    return worst;
}

}  // namespace

TEST_CASE("our sines, arc cosines and roots agree with the C library's") {
    CHECK(worst_error(0, pi, [](double x) { return exact_sin(x) - std::sin(x); }) < 1e-14);
    CHECK(worst_error(0, 1, [](double x) { return exact_acos(x) - std::acos(x); }) < 1e-14);
    CHECK(worst_error(-1000, 1000,
                      [](double x) { return sin_degrees(x) - std::sin(x * pi / 180); }) < 1e-13);
    CHECK(worst_error(-1000, 1000,
                      [](double x) { return cos_degrees(x) - std::cos(x * pi / 180); }) < 1e-13);
    for (const int n : {2, 3, 4, 5}) {
        CHECK(worst_error(-20, 20, [n](double x) {
                  return exact_root(std::exp(x), n) / std::exp(x / n) - 1;
              }) < 1e-13);
    }
}

TEST_CASE("quarter turns are exact and right-handed, and go about x, then y, then z") {
    CHECK(rotation_about(1, 90) * glm::vec4(0, 0, 1, 0) == glm::vec4(1, 0, 0, 0));
    CHECK(rotation_about(2, -270) * glm::vec4(1, 0, 0, 0) == glm::vec4(0, 1, 0, 0));
    CHECK(rotation_from_degrees({90, 90, 0}) * glm::vec4(0, 1, 0, 0) == glm::vec4(1, 0, 0, 0));
}

TEST_CASE("a rotation is interpolated at an even pace, the short way round") {
    const auto about_z = [](double degrees) {
        return glm::quat(static_cast<float>(std::cos(degrees * pi / 360)), 0, 0,
                         static_cast<float>(std::sin(degrees * pi / 360)));
    };
    CHECK(exact_slerp(about_z(0), about_z(120), 0.25F).z == Approx(about_z(30).z));
    CHECK(exact_slerp(about_z(0), about_z(300), 0.5F).z == Approx(about_z(-30).z));
}

TEST_CASE("normals stay square to a stretched or mirrored surface") {
    const glm::mat3 stretch(-2, 0, 0, 0, 1, 0, 0, 0, 1);
    const glm::vec3 normal = normal_matrix(stretch) * glm::vec3(1, 1, 0);
    CHECK(glm::dot(normal, stretch * glm::vec3(1, -1, 0)) == Approx(0).margin(1e-6));
    CHECK(normal.x < 0);
}

TEST_CASE("rounding to an integer is right below zero too") {
    CHECK(worst_error(-50, 50, [](double x) { return floor_to_int(x) - std::floor(x); }) == 0);
    CHECK(worst_error(-50, 50, [](double x) { return ceil_to_int(x) - std::ceil(x); }) == 0);
    CHECK(worst_error(-50, 50, [](double x) { return round_to_int(x) - std::round(x); }) == 0);
}

TEST_CASE("every byte follows the sRGB curve, and comes back from linear light unchanged") {
    for (int byte = 0; byte < 256; ++byte) {
        const Rgba color{static_cast<std::uint8_t>(byte), 0, 0, 255};
        const double x = byte / 255.0;
        CHECK(to_linear(color).r ==
              Approx(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4)));
        CHECK(from_linear(to_linear(color)) == color);
    }
}

TEST_CASE("OKLab has its published values, and colours come back from it") {
    CHECK(glm::distance(to_oklab({255, 255, 255, 255}), Oklab(1, 0, 0)) < 1e-4);
    CHECK(glm::distance(to_oklab({255, 0, 0, 255}), Oklab(0.62796, 0.22486, 0.12585)) < 1e-4);
    std::mt19937 random(2);
    for (int i = 0; i < 500; ++i) {
        const auto color = std::bit_cast<Rgba>(static_cast<std::uint32_t>(random()));
        CHECK(channel_distance(from_oklab(to_oklab(color)), color) <= 1);
    }
}

TEST_CASE("a colour is three or six hexadecimal digits") {
    CHECK(parse_hex_color("#FF8001") == Rgba{255, 128, 1, 255});
    CHECK(parse_hex_color("f80") == Rgba{255, 136, 0, 255});
    CHECK(hex_color({1, 2, 171, 255}) == "#0102ab");
    for (const char* text : {"", "#", "#ff80", "ff800g", "-f8001", "0xff80"})
        CHECK(!parse_hex_color(text));
}

}  // namespace dotbake::test
