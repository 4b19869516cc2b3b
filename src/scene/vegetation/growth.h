#pragma once

#include "scene/vegetation/chance.h"

#include <gloam/mesh.h>
#include <gloam/vegetation.h>

#include <span>

namespace gloam::detail {

inline constexpr glm::vec3 upward(0, 1, 0);

/// A place along a branch.
struct Knot {
    glm::vec3 position;
    float radius;
};

struct Sprig {
    glm::vec3 foot;
    glm::vec3 way;     ///< To its tip.
    glm::vec3 facing;  ///< Roughly.
    glm::vec3 outward; ///< Of the mass of leaves that it is part of, toward which its shading leans.
    glm::vec3 color;
};

/// A tree's triangles as they grow, at the usual size of its species.
struct Growth {
    explicit Growth(const TreeSettings& given)
        : settings(given), chance(given.seed, {static_cast<int>(given.species), 0}) {}

    /// From its foot to its tip. One that starts below the ground flares into roots.
    void add_branch(std::span<const Knot> knots, glm::vec3 color = glm::vec3(1));
    void add_sprig(const Sprig& sprig);
    /// It leaves its foot along `way`, and bends down by `droop` radians in all.
    void add_frond(glm::vec3 foot, glm::vec3 way, float droop, float hang, glm::vec3 color);
    /// Rounds at random, after `settings.leafiness` has multiplied it.
    int leaf_count(float usual);

    TreeSettings settings;
    Chance chance;
    MeshData wood{};
    MeshData leaves{};
};

/// Each returns the usual height of what it has grown.
float grow_broadleaf(Growth& growth);
float grow_spruce(Growth& growth);
float grow_palm(Growth& growth);
float grow_fern(Growth& growth);

} // namespace gloam::detail
