// Builds the mesh from the chosen primitives of a model.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "scene/mesh.h"
#include "scene/model.h"

namespace dotbake {

struct PieceRequest {
    int node = 0;
    const Primitive* primitive = nullptr;
    int material = 0;
    int look = 0;
    std::array<TextureUse, map_kinds> maps;  // Those in use. The others have no image.
    bool backs_can_show = false;             // Even on a closed shape, as through a cut-out.
    std::vector<glm::vec3> normals;          // If present, in place of the primitive's.
};

Mesh assemble_mesh(const Model& model, std::span<const PieceRequest> requests);

}  // namespace dotbake
