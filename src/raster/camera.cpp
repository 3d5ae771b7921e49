#include "raster/camera.h"

#include "base/exact_math.h"

namespace dotbake {

glm::mat4x3 view_matrix(double yaw_degrees, double pitch_degrees, double pixels_per_meter,
                        const glm::vec3& pivot) {
    const glm::vec3 scale = glm::vec3(1, -1, 1) * static_cast<float>(pixels_per_meter);
    glm::mat3 linear(rotation_about(0, pitch_degrees) * rotation_about(1, yaw_degrees));
    for (int column = 0; column < 3; ++column) linear[column] *= scale;
    return {linear[0], linear[1], linear[2], -(linear * pivot)};
}

}  // namespace dotbake
