// Looks up what the recipe wants besides colour: maps, layers, sockets, hit boxes and events.
#pragma once

#include "bake/subject.h"

namespace dotbake {

// Requires the subject's mesh and acts.
void plan_extras(Subject& subject);

// Reads a clip's events, each written as NAME@SECONDS.
std::vector<Event> read_events(const std::vector<Word>& words, const Clip& clip);

}  // namespace dotbake
