#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <limits>

namespace gloam {

/// A size in pixels.
struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

/// A place relative to the parent: scaled, then rotated, then moved. Metres, right-handed, +Y up.
struct Transform {
    glm::dvec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};

    /// From its own space to the parent's.
    [[nodiscard]] glm::dmat4 matrix() const;

    /// At `eye`, with its -Z toward `target` and its +X level, as for a camera. Throws `Error` if the two are the same,
    /// or not finite.
    static Transform looking(const glm::dvec3& eye, const glm::dvec3& target);
};

/// An axis-aligned box, in metres. It starts empty.
struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] glm::dvec3 center() const { return (min + max) * 0.5; }
    [[nodiscard]] glm::dvec3 size() const { return max - min; }
    /// The box around this one after `matrix` has moved it.
    [[nodiscard]] Bounds transformed(const glm::dmat4& matrix) const;

    /// These grow it to hold that too.
    void include(const glm::dvec3& point);
    void include(const Bounds& other);
};

} // namespace gloam
