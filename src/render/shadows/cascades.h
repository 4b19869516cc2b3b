#pragma once

// Where a sun's shadow maps lie. The splits are those of Zhang et al., "Parallel-Split Shadow Maps".
// Each map holds a sphere and moves by whole texels, so that shadows keep still as the camera moves:
// Valient, "Stable Rendering of Cascaded Shadow Maps".

#include "render/common/viewpoint.h"

#include <gloam/settings.h>

#include <vector>

namespace gloam::render {

struct Cascade {
    // The view depths between which it is used.
    double start = 0;
    double end = 0;
    /// What it covers, in the sun's eye space, relative to the camera.
    glm::dvec3 min{};
    glm::dvec3 max{};
};

struct Cascades {
    glm::dmat3 to_sun{}; ///< From the world to the sun's eye space.
    std::vector<Cascade> maps;
};

/// `scene` must not be empty.
Cascades fit_cascades(const Viewpoint& viewpoint, const Bounds& scene, const glm::dvec3& sun_direction,
                      const ShadowSettings& settings, int resolution);

} // namespace gloam::render
