#pragma once

#include "editor/workbench.h"

#include <gloam/navigation.h>

#include <map>
#include <utility>

namespace gloam::editor {

/// Draws the navigation surface, as entities that belong to no record of the level.
class SurfaceView {
public:
    /// Once a frame. It shows the surface of the selected character, or else of a default one.
    void show(Workbench& bench, const glm::dvec3& around);
    void hide();

private:
    /// Unlit white is what faces the sun, which outshines all ground when that is low.
    Material material_{{.name = "navigation",
                        .base_color = glm::vec3(0.4F),
                        .alpha = 0.45F,
                        .alpha_mode = AlphaMode::blend,
                        .two_sided = true,
                        .unlit = true}};
    std::map<std::pair<double, double>, Entity> shown_; ///< By X and Z.
};

} // namespace gloam::editor
