#pragma once

#include <gloam/scene.h>

namespace gloam::demo {

/// A jetty that runs along +Z from `foot`, which is at the water's level, with a boat and crates afloat beside it.
void add_harbour(Scene& scene, const Transform& foot);

} // namespace gloam::demo
