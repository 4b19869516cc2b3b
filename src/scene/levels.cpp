// Each level is made from the one before and measured against it, so the whole chain costs twice its first step.

#include "scene/levels.h"

#include "scene/deviation.h"
#include "scene/meshlets.h"
#include "scene/surface.h"
#include "scene/vertices.h"

#include <meshoptimizer.h>

#include <cmath>
#include <limits>
#include <span>

namespace gloam::detail {
namespace {

constexpr std::size_t fewest_triangles_to_halve = 64;
/// A level that keeps more of the triangles before it is not worth its memory.
constexpr double most_triangles_kept = 0.8;
/// Many small parts that each shrink by less than a pixel would still fade away together.
constexpr double least_area_kept = 0.7;

/// Seams in the mapping or the pose may only be shortened along their own line. Those in normals and colours are
/// left to their cost, or else a faceted mesh could not be simplified at all.
std::vector<std::uint8_t> protect_seams(const MeshData& mesh, const Surface& surface) {
    std::vector<std::uint32_t> twins(surface.points.size());
    meshopt_generatePositionRemap(twins.data(), &surface.points[0].position.x, twins.size(), sizeof(SurfacePoint));
    const auto is_mirrored = [&](std::size_t point) {
        return !mesh.tangents.empty() && mesh.tangents[surface.vertices[point]].w < 0;
    };
    std::vector<std::uint8_t> flags(twins.size());
    for (std::size_t index = 0; index < twins.size(); ++index) {
        const SurfacePoint& point = surface.points[index];
        const SurfacePoint& twin = surface.points[twins[index]];
        if (point.uvs != twin.uvs || point.posed != twin.posed || is_mirrored(index) != is_mirrored(twins[index])) {
            flags[index] = meshopt_SimplifyVertex_Protect;
        }
    }
    return flags;
}

/// Steers the simplifier toward what `deviation` measures. It spends nothing on attributes of weight 0.
SurfacePoint attribute_weights(const MeshData& mesh, const Surface& surface) {
    // It multiplies each attribute's error by a triangle's width, which those that are lengths already must undo.
    // Of the shares tried on real models, a third gave the least deviation.
    const auto per_length =
        static_cast<float>(std::sqrt(static_cast<double>(surface.triangle_count()) / surface.area()) / 3);
    const glm::vec3 posed(deforms(mesh) ? per_length : 0);
    return {.normal = glm::vec3(mesh.normals.empty() ? 0 : normal_importance),
            .color = glm::vec4(mesh.colors.empty() ? 0 : color_importance),
            .uvs = {glm::vec2(mesh.uv0.empty() ? 0 : per_length), glm::vec2(mesh.uv1.empty() ? 0 : per_length)},
            .posed = {posed, posed}};
}

/// Open borders stay exactly as they are, since another mesh may meet them at another level.
Surface halved(const MeshData& mesh, const Surface& surface) {
    constexpr std::size_t attribute_count = (sizeof(SurfacePoint) - sizeof(glm::vec3)) / sizeof(float);
    const SurfacePoint weights = attribute_weights(mesh, surface);
    const SurfacePoint& first = surface.points.front();
    std::vector<std::uint32_t> corners(surface.indices.size());
    corners.resize(meshopt_simplifyWithAttributes(
        corners.data(), surface.indices.data(), surface.indices.size(), &first.position.x, surface.points.size(),
        sizeof(SurfacePoint), &first.normal.x, sizeof(SurfacePoint), &weights.normal.x, attribute_count,
        protect_seams(mesh, surface).data(), surface.triangle_count() / 2 * 3, std::numeric_limits<float>::max(),
        meshopt_SimplifyLockBorder | meshopt_SimplifyPermissive, nullptr));
    return surface.with_triangles(corners);
}

void add_level(const MeshData& mesh, const Surface& surface, double error, MeshState& state) {
    MeshData level{.indices = surface.indices};
    for (const std::uint32_t vertex : surface.vertices) {
        level.positions.push_back(mesh.positions[vertex]);
    }
    const std::size_t first_vertex = state.meshlet_vertices.size();
    add_meshlets_as_level(level, state).error = static_cast<float>(error);
    for (std::uint32_t& vertex : std::span(state.meshlet_vertices).subspan(first_vertex)) {
        vertex = surface.vertices[vertex];
    }
}

bool gains_enough(const Surface& fine, const Surface& coarse) {
    return static_cast<double>(coarse.triangle_count()) <=
           most_triangles_kept * static_cast<double>(fine.triangle_count());
}

} // namespace

void add_simplified_levels(const MeshData& mesh, MeshState& state) {
    if (mesh.indices.size() / 3 < fewest_triangles_to_halve) {
        return;
    }
    SearchableSurface fine(Surface::of(mesh));
    const double least_area = least_area_kept * fine.surface.area();
    double error = 0;
    while (fine.surface.triangle_count() >= fewest_triangles_to_halve && least_area > 0) {
        Surface simpler = halved(mesh, fine.surface);
        if (!gains_enough(fine.surface, simpler) || simpler.area() < least_area) {
            return;
        }
        SearchableSurface coarse(std::move(simpler));
        error += deviation(fine, coarse) * fine.surface.metres;
        add_level(mesh, coarse.surface, error, state);
        fine = std::move(coarse);
    }
}

} // namespace gloam::detail
