#include "base/exact_math.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace dotbake {

double exact_sin(double radians) {
    const double x = std::min(radians, pi - radians);
    double series = 1;
    for (int n = 23; n > 1; n -= 2) series = 1 - series * x * x * (1.0 / (n * (n - 1)));
    return x * series;
}

double exact_acos(double cosine) {
    // The tangent of half the angle, halved three more times so that the series is short.
    double tangent = std::sqrt((1 - cosine) / (1 + cosine));
    for (int i = 0; i < 3; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    double series = 0;
    for (int n = 15; n > 0; n -= 2) series = 1.0 / n - series * tangent * tangent;
    return 16 * tangent * series;
}

double exact_root(double x, int n) {
    if (x <= 0) return 0;
    // Dividing the exponent bits by n comes within 7%, which Newton's method mends in five steps.
    constexpr auto one = std::bit_cast<std::int64_t>(1.0);
    auto root = std::bit_cast<double>(one + (std::bit_cast<std::int64_t>(x) - one) / n);
    for (int step = 0; step < 5; ++step) {
        double power = root;
        for (int i = 2; i < n; ++i) power *= root;
        root += (x / power - root) / n;
    }
    return root;
}

double sin_degrees(double degrees) {
    const double turn = degrees - 360 * std::floor(degrees / 360);
    const double half = turn < 180 ? turn : turn - 180;
    const double acute = std::min(half, 180 - half);
    const double size = acute == 90 ? 1 : exact_sin(acute * (pi / 180));
    return turn <= 180 ? size : -size;
}

double cos_degrees(double degrees) {
    return sin_degrees(degrees + 90);
}

glm::mat4 rotation_about(int axis, double degrees) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    glm::mat4 turn(1);
    turn[u][u] = turn[v][v] = static_cast<float>(cos_degrees(degrees));
    turn[u][v] = static_cast<float>(sin_degrees(degrees));
    turn[v][u] = -turn[u][v];
    return turn;
}

glm::mat4 rotation_from_degrees(const glm::vec3& degrees) {
    return rotation_about(2, degrees.z) * rotation_about(1, degrees.y) *
           rotation_about(0, degrees.x);
}

glm::quat exact_slerp(const glm::quat& from, glm::quat to, float amount) {
    if (glm::dot(from, to) < 0) to = -to;
    const float cosine = glm::dot(from, to);
    if (cosine > 0.9995F) return glm::normalize(from * (1 - amount) + to * amount);
    const double angle = exact_acos(cosine);
    return glm::normalize(from * static_cast<float>(exact_sin(angle * (1 - amount))) +
                          to * static_cast<float>(exact_sin(angle * amount)));
}

glm::vec3 unit_or(const glm::vec3& v, const glm::vec3& fallback) {
    const double length = glm::length(glm::dvec3(v));
    return length > 0 && std::isfinite(length) ? glm::vec3(glm::dvec3(v) / length) : fallback;
}

glm::mat3 normal_matrix(const glm::mat3& linear) {
    const glm::dmat3 m(linear);
    const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]),
                               glm::cross(m[0], m[1]));
    double squares = 0;
    for (int i = 0; i < 3; ++i) squares += glm::dot(cofactors[i], cofactors[i]);
    if (squares == 0) return linear;
    const double sign = glm::dot(m[0], cofactors[0]) < 0 ? -1 : 1;
    return {cofactors * (sign / std::sqrt(squares / 3))};
}

}  // namespace dotbake
