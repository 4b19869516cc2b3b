#include "editor/rays.h"

#include "core/access.h"
#include "scene/mesh_state.h"

#include <gloam/terrain.h>

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace gloam::editor {
namespace {

/// Keeps the nearer of `nearest` and the triangle.
void meet_triangle(const Ray& ray, const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, bool is_two_sided,
                   Contact& nearest) {
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const double slope = -glm::dot(normal, ray.direction);
    if (slope == 0 || (slope < 0 && !is_two_sided)) {
        return;
    }
    const double distance = glm::dot(ray.origin - a, normal) / slope;
    if (distance < 0 || distance >= nearest.distance) {
        return;
    }
    const glm::dvec3 point = ray.at(distance);
    const double slack = -1e-9 * glm::dot(normal, normal);
    const auto is_within = [&](const glm::dvec3& from, const glm::dvec3& to) {
        return glm::dot(glm::cross(to - from, point - from), normal) >= slack;
    };
    if (is_within(a, b) && is_within(b, c) && is_within(c, a)) {
        nearest = {distance, slope > 0 ? normal : -normal};
    }
}

std::optional<Contact> found(const Contact& nearest, double limit) {
    return nearest.distance < limit ? std::optional(Contact{nearest.distance, glm::normalize(nearest.normal)})
                                    : std::nullopt;
}

} // namespace

std::optional<glm::dvec2> span_in(const Ray& ray, const Bounds& box) {
    glm::dvec2 span(0, endless);
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - ray.origin[axis];
        const double high = box.max[axis] - ray.origin[axis];
        const double step = ray.direction[axis];
        if (step != 0) {
            span = {std::max(span.x, (step > 0 ? low : high) / step), std::min(span.y, (step > 0 ? high : low) / step)};
        } else if (low > 0 || high < 0) {
            return std::nullopt;
        }
    }
    return span.x <= span.y ? std::optional(span) : std::nullopt;
}

std::optional<Contact> meet(const Ray& ray, const Mesh& mesh, bool is_two_sided, double limit) {
    const detail::MeshState* state = detail::Access::state(mesh).get();
    if (state == nullptr || state->levels.empty() || !span_in(ray, state->bounds)) {
        return std::nullopt;
    }
    const glm::dvec3 way = glm::normalize(ray.direction);
    Contact nearest{limit};
    for (const detail::MeshletRange& meshlet :
         std::span(state->meshlets).subspan(state->levels[0].first_meshlet, state->levels[0].meshlet_count)) {
        if (glm::length(glm::cross(glm::dvec3(meshlet.center) - ray.origin, way)) > meshlet.radius * 1.001) {
            continue;
        }
        for (const std::uint32_t corners :
             std::span(state->meshlet_triangles).subspan(meshlet.first_triangle, meshlet.triangle_count)) {
            const auto corner = [&](unsigned shift) {
                return state->positions[state->meshlet_vertices[meshlet.first_vertex + ((corners >> shift) & 0xffU)]];
            };
            meet_triangle(ray, corner(0), corner(8), corner(16), is_two_sided, nearest);
        }
    }
    return found(nearest, limit);
}

std::optional<Contact> meet(const Ray& ray, const HeightField& field, double limit) {
    if (!field) {
        return std::nullopt;
    }
    const HeightFieldData& data = field.data();
    const std::optional span = span_in(ray, {{0, -endless, 0}, {field.extent().x, endless, field.extent().y}});
    if (!span) {
        return std::nullopt;
    }
    const double spacing = data.spacing;
    const auto sample = [&](int x, int z) {
        return glm::dvec3(x * spacing, data.heights[(static_cast<std::size_t>(z) * data.size.x) + x], z * spacing);
    };
    const glm::dvec2 start = glm::dvec2(ray.origin.x, ray.origin.z) / spacing;
    const glm::dvec2 way = glm::dvec2(ray.direction.x, ray.direction.z) / spacing;
    const glm::ivec2 last = data.size - 2;
    glm::ivec2 cell = glm::clamp(glm::ivec2(glm::floor(start + (way * span->x))), glm::ivec2(0), last);
    Contact nearest{limit};
    for (double entry = span->x; entry < nearest.distance && cell == glm::clamp(cell, glm::ivec2(0), last);) {
        const glm::dvec3 first = sample(cell.x, cell.y);
        const glm::dvec3 opposite = sample(cell.x + 1, cell.y + 1);
        meet_triangle(ray, first, sample(cell.x, cell.y + 1), opposite, false, nearest);
        meet_triangle(ray, first, opposite, sample(cell.x + 1, cell.y), false, nearest);
        const auto exit = [&](int axis) {
            return way[axis] == 0 ? endless : (cell[axis] + (way[axis] > 0 ? 1 : 0) - start[axis]) / way[axis];
        };
        const int axis = exit(0) < exit(1) ? 0 : 1;
        entry = exit(axis);
        cell[axis] += way[axis] > 0 ? 1 : -1;
    }
    return found(nearest, limit);
}

std::optional<Contact> meet(const Ray& ray, const Entity& entity, double limit) {
    const std::optional drawn = entity.get<MeshInstance>();
    const std::optional terrain = entity.get<Terrain>();
    const glm::dmat4 to_world = mesh_matrix(entity);
    if ((!drawn && !terrain) || !std::isnormal(glm::determinant(to_world))) {
        return std::nullopt;
    }
    const glm::dmat4 from_world = glm::inverse(to_world);
    const Ray own = ray.transformed(from_world);
    std::optional<Contact> contact =
        terrain ? meet(own, terrain->height_field, limit)
                : meet(own, drawn->mesh, drawn->material.data().two_sided || entity.get<Cloth>(), limit);
    if (contact) {
        contact->normal = glm::normalize(contact->normal * glm::dmat3(from_world));
    }
    return contact;
}

std::vector<Entity> branch_of(const Entity& root) {
    std::vector<Entity> all{root};
    for (std::size_t done = 0; done < all.size(); ++done) {
        const std::vector<Entity> below = all[done].children();
        all.insert(all.end(), below.begin(), below.end());
    }
    return all;
}

glm::dmat4 mesh_matrix(const Entity& entity) {
    const std::optional skin = entity.get<Skin>();
    return skin && !skin->joints.empty() ? skin->joints[0].world_matrix() * glm::dmat4(skin->inverse_bind_matrices[0])
                                         : entity.world_matrix();
}

Bounds mesh_bounds(const Entity& entity) {
    const std::optional drawn = entity.get<MeshInstance>();
    return drawn ? drawn->mesh.bounds().transformed(mesh_matrix(entity)) : Bounds();
}

} // namespace gloam::editor
