#pragma once

#include <gloam/scene.h>

namespace gloam::demo {

/// A big flag on a stepped base, below `site`. It is hoisted toward +X.
void add_flagpole(Scene& scene, const Entity& site);

} // namespace gloam::demo
