#pragma once

// Where a ray meets the things that are drawn. Distances are in multiples of its direction.

#include "editor/view.h"

#include <gloam/entity.h>
#include <gloam/height_field.h>

#include <limits>
#include <optional>
#include <vector>

namespace gloam::editor {

inline constexpr double endless = std::numeric_limits<double>::infinity();

struct Contact {
    double distance = endless;
    glm::dvec3 normal{0, 1, 0};
};

/// Where it enters and leaves the box, from its origin on.
std::optional<glm::dvec2> span_in(const Ray& ray, const Bounds& box);

/// In their own space. They find the nearest contact before `limit`.
std::optional<Contact> meet(const Ray& ray, const Mesh& mesh, bool is_two_sided, double limit = endless);
std::optional<Contact> meet(const Ray& ray, const HeightField& field, double limit = endless);
/// In the world, with the entity's own mesh or terrain.
std::optional<Contact> meet(const Ray& ray, const Entity& entity, double limit = endless);

/// It and its descendants.
std::vector<Entity> branch_of(const Entity& root);
/// From its mesh to the world. A skinned one follows its first joint.
glm::dmat4 mesh_matrix(const Entity& entity);
/// In the world, around its own mesh.
Bounds mesh_bounds(const Entity& entity);

} // namespace gloam::editor
