#pragma once

#include "scene/cloth/tethers.h"

#include <glm/mat3x3.hpp>

namespace gloam::detail {

/// A `ClothPin` in the space of its cloth's mesh.
struct PinBox {
    glm::dmat4 matrix;
    glm::vec3 size;

    bool operator==(const PinBox&) const = default;
};

/// How a mesh would lie if it were not cloth.
struct Posture {
    Mesh mesh;
    std::span<const float> morph_weights;
    std::span<const glm::mat4> joint_matrices; ///< Empty with no skin.
    glm::dmat4 matrix{1};                      ///< From the instance's space to the world.

    /// In the instance's space.
    [[nodiscard]] glm::vec3 position(std::uint32_t vertex) const;
};

/// All that follows from a mesh, its pins and its proportions. Cloths that are alike in those share one.
struct Pattern {
    /// Throws `Error` for a mesh that is too large. It has no springs if the posture flattens it.
    Pattern(const Posture& posture, std::vector<PinBox> pin_boxes);

    [[nodiscard]] bool is_for(const Posture& posture) const;
    [[nodiscard]] bool fits(const Posture& posture, std::span<const PinBox> pin_boxes) const;
    /// From the mesh's space to the instance's, as the pins move on the whole.
    [[nodiscard]] glm::dmat4 anchor(const Posture& posture) const;
    /// From the mesh's space to the world, likewise.
    [[nodiscard]] glm::dmat3 axes(const Posture& posture) const { return posture.matrix * anchor(posture); }
    /// What multiplies its lengths, where those are its axes.
    [[nodiscard]] double scale(const glm::dmat3& axes_now) const;

    Mesh mesh;
    std::vector<PinBox> boxes;
    bool is_skinned;
    std::size_t anchor_joint = 0;
    glm::dmat3 metric{1}; ///< The dot products of the axes that it was made with.
    glm::dvec3 center{0}; ///< Of the pins, or else of the mesh, in the mesh's space.

    Weave weave;
    std::vector<std::uint32_t> pins; ///< Masses.
    std::vector<Tether> tethers;
    float longest_tether = 0; ///< From any mass to its nearest pin.
    bool has_loose_piece = false;
    float radius = 0; ///< Around the centre, at rest.
};

} // namespace gloam::detail
