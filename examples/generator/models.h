// The example models. Each stands on the origin and faces +Z.
#pragma once

#include "gltf_document.h"

namespace dotbake {

GltfDocument make_ball();
GltfDocument make_bush();
GltfDocument make_grass();

// The hero comes without clips.
GltfDocument make_hero();
void add_idle(GltfDocument& hero);
void add_walk(GltfDocument& hero);
void add_attack(GltfDocument& hero);

// A small diorama around the origin, under a node named "scenery".
void add_scenery(GltfDocument& document);

}  // namespace dotbake
