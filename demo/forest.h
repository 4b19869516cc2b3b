#pragma once

#include <gloam/scene.h>

namespace gloam::demo {

/// On the ground, this far along the track that winds through the forest. Its glade is at 0.
glm::dvec3 forest_track(const Scene& forest, double metres);

} // namespace gloam::demo
