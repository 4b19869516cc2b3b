#pragma once

// Where the shadow maps of a point or spot light look.

#include "render/common/lamp.h"
#include "render/common/shadows.h"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <span>

namespace gloam::render {

/// All that a lamp's maps depend on, apart from the casters.
struct LampFaces {
    /// `range` is finite. A `kernel` of that many texels must fit at the edge of each face.
    LampFaces(const Lamp& lamp, double range, bool is_soft, int kernel);

    [[nodiscard]] double near_plane() const;
    [[nodiscard]] double focal_length(int resolution) const;
    /// From the world, relative to the lamp.
    [[nodiscard]] glm::dmat4 to_clip(uint face, int resolution) const;
    /// With no origins yet.
    [[nodiscard]] LampRecord record(int resolution, float radius) const;

    /// Whether some of what the face lights may be on the inner side of all these planes.
    [[nodiscard]] bool lights_within(uint face, std::span<const glm::dvec4> planes) const;
    /// Whether a sphere may show in the face's map.
    [[nodiscard]] bool shows(uint face, int resolution, const glm::dvec4& sphere) const;

    bool operator==(const LampFaces&) const = default;

    glm::dvec3 position;
    glm::dmat3 axes{1};
    double reach;
    double half_width = 1; ///< Of what a face lights, one metre out.
    double soft_margin = 0;
    double border; ///< In texels.
    uint count = cube_faces;
};

} // namespace gloam::render
