#pragma once

// The land of `demo:sky`: a lake at y = 0, in a valley that runs west between mountains.

#include <gloam/scene.h>

namespace gloam::demo {

/// As x and z.
inline constexpr glm::vec2 islet{-330, 105};

float valley_height(glm::vec2 place);

/// The ground, the lake and the woods.
void add_valley(Scene& scene);

} // namespace gloam::demo
