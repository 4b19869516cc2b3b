#pragma once

#include <gloam/navigation.h>

#include <map>
#include <utility>
#include <vector>

namespace gloam::editor {

class Session;

/// Draws the navigation surface around the camera's target, as entities that belong to no record of the level.
class SurfaceView {
public:
    /// Once a frame. It shows the surface of the selected character, or else of a default one.
    void update(Session& session);

private:
    void show(Scene scene, const std::vector<NavigationPiece>& pieces);

    Material material_{{.name = "navigation",
                        .base_color = glm::vec3(1),
                        .alpha_mode = AlphaMode::blend,
                        .two_sided = true,
                        .unlit = true}};
    std::map<std::pair<double, double>, Entity> shown_; ///< By X and Z.
    std::uint64_t generation_ = 0;
};

} // namespace gloam::editor
