#pragma once

#include <gloam/scene.h>

namespace gloam::demo {

/// Hangs a skirt of cloth from a mannequin's waist, with colliders on its hips and legs. Returns the skirt.
Entity add_skirt(Scene& scene, const Entity& figure);

} // namespace gloam::demo
