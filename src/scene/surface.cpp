#include "scene/surface.h"

#include "scene/vertices.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gloam::detail {
namespace {

void set_uvs(const std::vector<glm::vec2>& uvs, std::size_t set, Surface& surface) {
    Bounds bounds;
    for (const glm::vec2& uv : uvs) {
        bounds.include(glm::dvec3(uv, 0));
    }
    if (bounds.empty() || bounds.min == bounds.max) {
        return;
    }
    double uv_area = 0;
    for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
        const auto uv = [&](std::size_t corner) { return glm::dvec3(uvs[surface.indices[first + corner]], 0); };
        uv_area += std::abs(glm::cross(uv(1) - uv(0), uv(2) - uv(0)).z) / 2;
    }
    // UVs that only pick from a palette cover no area.
    const double least_area = std::pow(glm::distance(bounds.min, bounds.max) / 8, 2);
    const double scale = std::sqrt(surface.area() / std::max(uv_area, least_area));
    for (std::size_t vertex = 0; vertex < uvs.size(); ++vertex) {
        surface.points[vertex].uvs.at(set) = (glm::dvec2(uvs[vertex]) - glm::dvec2(bounds.center())) * scale;
    }
}

/// Nearly a right angle, about an axis that has nothing to do with that of any other joint, target or pose.
glm::dmat3 trial_turn(std::size_t index, std::size_t pose) {
    const auto step = static_cast<double>((2 * index) + pose + 1);
    return glm::mat3_cast(glm::angleAxis(1.5, glm::normalize(glm::sin(glm::dvec3(1.3, 2.9, 4.7) * step))));
}

/// Calls `visit(point, joint, weight)` for each joint that moves each point.
template <class Visit>
void for_each_influence(const MeshData& mesh, Surface& surface, const Visit& visit) {
    for (const JointWeights& set : mesh.joint_weights) {
        for (std::size_t vertex = 0; vertex < surface.points.size(); ++vertex) {
            for (int slot = 0; slot < 4; ++slot) {
                if (set.weights[vertex][slot] > 0) {
                    visit(surface.points[vertex], std::size_t{set.joints[vertex][slot]}, set.weights[vertex][slot]);
                }
            }
        }
    }
}

/// The weights alone would not do: where they change evenly they interpolate exactly, and yet the surface curves.
void add_skin(const MeshData& mesh, std::size_t pose, Surface& surface) {
    // A mesh does not know its skeleton, so each joint turns about the middle of what it moves.
    std::vector<glm::dvec4> sums;
    for_each_influence(mesh, surface, [&](const SurfacePoint& point, std::size_t joint, double weight) {
        sums.resize(std::max(sums.size(), joint + 1));
        sums[joint] += glm::dvec4(point.position, 1) * weight;
    });
    std::vector<glm::dmat3> turns(sums.size());
    for (std::size_t joint = 0; joint < turns.size(); ++joint) {
        turns[joint] = trial_turn(joint, pose);
    }
    for_each_influence(mesh, surface, [&](SurfacePoint& point, std::size_t joint, double weight) {
        const glm::dvec3 lever = glm::dvec3(point.position) - (glm::dvec3(sums[joint]) / sums[joint].w);
        point.posed.at(pose) += ((turns[joint] * lever) - lever) * weight;
    });
}

/// Each target is turned its own way, so that opposite ones do not cancel.
void add_morphs(const MeshData& mesh, std::size_t pose, Surface& surface) {
    constexpr double farthest = 1e3; // Keeps squares within a float.
    for (std::size_t index = 0; index < mesh.morph_targets.size(); ++index) {
        const glm::dmat3 turn = trial_turn(index, pose) / surface.metres;
        const std::vector<glm::vec3>& offsets = mesh.morph_targets[index].positions;
        for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
            surface.points[vertex].posed.at(pose) +=
                glm::clamp(turn * glm::dvec3(offsets[vertex]), -farthest, farthest);
        }
    }
}

} // namespace

Surface Surface::of(const MeshData& mesh) {
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions) {
        bounds.include(position);
    }
    const double size = glm::distance(bounds.min, bounds.max);
    Surface surface{.points = std::vector<SurfacePoint>(mesh.positions.size()),
                    .vertices = std::vector<std::uint32_t>(mesh.positions.size()),
                    .indices = mesh.indices,
                    .metres = size > 0 ? size : 1};
    std::iota(surface.vertices.begin(), surface.vertices.end(), 0U);
    for (std::size_t vertex = 0; vertex < surface.points.size(); ++vertex) {
        SurfacePoint& point = surface.points[vertex];
        point.position = (glm::dvec3(mesh.positions[vertex]) - bounds.center()) / surface.metres;
        point.normal = mesh.normals.empty() ? glm::vec3(0) : mesh.normals[vertex];
        point.color = mesh.colors.empty() ? glm::vec4(0) : mesh.colors[vertex];
        point.posed.fill(deforms(mesh) ? point.position : glm::vec3(0));
    }
    set_uvs(mesh.uv0, 0, surface);
    set_uvs(mesh.uv1, 1, surface);
    for (const std::size_t pose : {0U, 1U}) {
        add_skin(mesh, pose, surface);
        add_morphs(mesh, pose, surface);
    }
    return surface;
}

Surface Surface::with_triangles(std::span<const std::uint32_t> corners) const {
    std::vector<std::uint32_t> remap(points.size());
    const std::size_t count =
        meshopt_optimizeVertexFetchRemap(remap.data(), corners.data(), corners.size(), remap.size());
    Surface other{.points = std::vector<SurfacePoint>(count),
                  .vertices = std::vector<std::uint32_t>(count),
                  .indices = std::vector<std::uint32_t>(corners.size()),
                  .metres = metres};
    meshopt_remapVertexBuffer(other.points.data(), points.data(), remap.size(), sizeof(SurfacePoint), remap.data());
    meshopt_remapVertexBuffer(other.vertices.data(), vertices.data(), remap.size(), sizeof(std::uint32_t),
                              remap.data());
    meshopt_remapIndexBuffer(other.indices.data(), corners.data(), corners.size(), remap.data());
    return other;
}

float Surface::area(std::size_t triangle) const {
    const glm::vec3& first = corner(triangle, 0).position;
    return glm::length(glm::cross(corner(triangle, 1).position - first, corner(triangle, 2).position - first)) / 2;
}

double Surface::area() const {
    double sum = 0;
    for (std::size_t triangle = 0; triangle < triangle_count(); ++triangle) {
        sum += area(triangle);
    }
    return sum;
}

} // namespace gloam::detail
