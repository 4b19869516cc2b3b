#pragma once

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace gloam::render {

/// A point or spot light that casts shadows.
struct Lamp {
    std::size_t key = 0;    ///< It keeps this for as long as it exists.
    std::uint32_t slot = 0; ///< Among the scene's lights.
    glm::dvec3 position{};
    glm::vec3 direction{};
    float cos_outer = -1; ///< -1 for a point light.
    float candela = 0;    ///< In its strongest channel.
    float range = 0;      ///< 0 if it has none.
    float radius = 0;
};

} // namespace gloam::render
