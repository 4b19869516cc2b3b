#pragma once

#include <gloam/animation_graph.h>

#include <glm/vec2.hpp>

#include <array>
#include <string>
#include <vector>

namespace gloam {

/// What a layer's current state is doing, as `Panel::plot` shows it.
struct BlendView {
    AnimationState state{};
    /// Of its clips, in their order. They sum to 1.
    std::vector<float> weights{};
    glm::vec2 point{0}; ///< After smoothing.
    /// The sides of its triangles. A direction may lie beyond 180 degrees.
    std::vector<std::array<glm::vec2, 2>> edges{};
    double phase = 0; ///< How many times the state has played.
};

} // namespace gloam
