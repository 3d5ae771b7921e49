#include "support/baking.h"
#include "support/catch.h"

namespace dotbake::test {

TEST_CASE("a square on pixel corners covers exactly its pixels, with the origin at the anchor") {
    GltfDocument model;
    add_part(model, "square", quad({-0.5F, 0}, {1, 2}), matt(red));
    const Image frame = bake_model(model, front_view + bare).first_frame();
    CHECK(frame == Image({-5, -20, 10, 0}, red));
}

}  // namespace dotbake::test
