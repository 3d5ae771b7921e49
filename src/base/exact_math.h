// Functions that give the same bits on every machine, which those of the C library do not.
// They use only the operations that IEEE 754 rounds exactly.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace dotbake {

constexpr double pi = 3.14159265358979323846;

double exact_sin(double radians);    // For angles from 0 to pi.
double exact_acos(double cosine);    // For cosines from 0 to 1.
double exact_root(double x, int n);  // For x >= 0 and n from 2 to 5.

// Exactly 0 or 1 at right angles, and alike in all four quadrants.
double sin_degrees(double degrees);
double cos_degrees(double degrees);

// A right-handed turn about the x (0), y (1) or z (2) axis.
glm::mat4 rotation_about(int axis, double degrees);

// Turns about x, then y, then z.
glm::mat4 rotation_from_degrees(const glm::vec3& degrees);

// Along the shorter arc. Both inputs have unit length.
glm::quat exact_slerp(const glm::quat& from, glm::quat to, float amount);

// `v` at unit length, or `fallback` where it has no direction.
glm::vec3 unit_or(const glm::vec3& v, const glm::vec3& fallback);

// What `linear` does to normals: its inverse transpose, scaled to keep their length on average.
glm::mat3 normal_matrix(const glm::mat3& linear);

// These two avoid a call into the C library, and require a result that fits an int.
template <typename Real>
int floor_to_int(Real x) {
    const int truncated = static_cast<int>(x);
    return truncated - static_cast<int>(static_cast<Real>(truncated) > x);
}

template <typename Real>
int round_to_int(Real x) {
    return floor_to_int(x + static_cast<Real>(0.5));
}

template <typename Real>
int ceil_to_int(Real x) {
    return -floor_to_int(-x);
}

}  // namespace dotbake
