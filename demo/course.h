#pragma once

#include <gloam/scene.h>

namespace gloam::demo {

/// How far the course's floor must be above the lake.
inline constexpr float course_height = 0.5F;

/// A terrace with things to climb, ride and push, below `site`. A lane runs across it along X, through the origin.
void add_course(Scene& scene, const Entity& site);

} // namespace gloam::demo
