// Leaves are thinned as in Cook et al., "Stochastic Simplification of Aggregate Detail".

#include "scene/vegetation/plant_levels.h"

#include "core/access.h"
#include "scene/mesh_state.h"
#include "scene/vertices.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>
#include <utility>

namespace gloam::detail {
namespace {

constexpr std::size_t fewest_leaves = 16;

/// Triangles that hang together.
struct Part {
    std::vector<std::uint32_t> indices{};
    Bounds box{};
    glm::dvec3 area_normal{0};
    double area = 0;

    [[nodiscard]] double size() const { return glm::length(box.size()); }
};

/// Neighbours in the list are near each other in space.
std::vector<Part> parts_of(const MeshData& mesh) {
    std::vector<std::uint32_t> links(mesh.positions.size());
    meshopt_generatePositionRemap(links.data(), &mesh.positions[0].x, links.size(), sizeof(glm::vec3));
    const auto root_of = [&links](std::uint32_t vertex) {
        while (links[vertex] != vertex) {
            vertex = links[vertex] = links[links[vertex]];
        }
        return vertex;
    };
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::uint32_t root = root_of(mesh.indices[corner - (corner % 3)]);
        links[root_of(mesh.indices[corner])] = root;
    }
    std::vector<Part> parts;
    std::vector<std::size_t> numbers(links.size()); // plus one
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        std::size_t& number = numbers[root_of(mesh.indices[first])];
        if (number == 0) {
            number = parts.size() + 1;
            parts.emplace_back();
        }
        Part& part = parts[number - 1];
        part.area_normal += area_normal(mesh, first) / 2.0;
        part.area += glm::length(area_normal(mesh, first)) / 2;
        for (const std::uint32_t vertex : std::span(mesh.indices).subspan(first, 3)) {
            part.indices.push_back(vertex);
            part.box.include(mesh.positions[vertex]);
        }
    }
    std::vector<glm::vec3> centers(parts.size());
    std::ranges::transform(parts, centers.begin(), [](const Part& part) { return part.box.center(); });
    std::vector<std::uint32_t> places(parts.size());
    meshopt_spatialSortRemap(places.data(), &centers[0].x, centers.size(), sizeof(glm::vec3));
    std::vector<Part> sorted(parts.size());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        sorted[places[index]] = std::move(parts[index]);
    }
    return sorted;
}

/// The levels' distances are really their errors.
Mesh with_levels(MeshData mesh, std::vector<DetailLevel> levels) {
    MeshState state = *Access::state(Mesh(std::move(mesh), std::move(levels)));
    for (LevelRange& level : state.levels) {
        level.error = std::exchange(level.distance, 0);
    }
    state.stamp = {}; // it would hold every twig, however coarse the voxels
    return Access::make<Mesh>(std::make_shared<const MeshState>(std::move(state)));
}

/// Each leaf below `size` is kept with the chance that lets it grow to that.
std::vector<const Part*> leaves_kept(const std::vector<Part>& parts, double size) {
    std::vector<const Part*> kept;
    for (double index = 0; const Part& part : parts) {
        // Steps of the golden ratio pick evenly, and each level keeps only leaves of the one before.
        if (part.area > 0 && glm::fract(++index * std::numbers::phi) < std::pow(part.size() / size, 2)) {
            kept.push_back(&part);
        }
    }
    return kept;
}

/// Those leaves, with the smaller ones enlarged. A `gain` of 1 brings them to `size`.
MeshData enlarged(const MeshData& mesh, const std::vector<const Part*>& leaves, double size, double gain) {
    MeshData level = mesh;
    level.indices.clear();
    for (const Part* leaf : leaves) {
        const double scale = std::pow(std::max(size / leaf->size(), 1.0), gain);
        for (const std::uint32_t vertex : leaf->indices) {
            level.indices.push_back(vertex);
            level.positions[vertex] = glm::mix(leaf->box.center(), glm::dvec3(mesh.positions[vertex]), scale);
        }
    }
    return level;
}

/// How much of the sky it hides from three sides, if each leaf is half holes. It looks only within the box.
double cover_of(const MeshData& mesh, const Bounds& box) {
    constexpr int side = 64;
    const glm::dvec3 scale = double{side} / glm::max(box.size(), 1e-30);
    const auto cross = [](glm::dvec2 a, glm::dvec2 b) { return (a.x * b.y) - (a.y * b.x); };
    double cover = 0;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<float> clear(std::size_t{side} * side, 1);
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](std::size_t index) {
                const glm::dvec3 place = (glm::dvec3(mesh.positions[mesh.indices[first + index]]) - box.min) * scale;
                return glm::dvec2(place[(axis + 1) % 3], place[(axis + 2) % 3]) - 0.5;
            };
            const glm::dvec2 a = corner(0);
            const glm::dvec2 b = corner(1);
            const glm::dvec2 c = corner(2);
            const glm::ivec2 low = glm::clamp(glm::ceil(glm::min(a, glm::min(b, c))), 0.0, 1.0 * side);
            const glm::ivec2 high = glm::clamp(glm::floor(glm::max(a, glm::max(b, c))), -1.0, side - 1.0);
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    const glm::dvec2 at(x, y);
                    const double turn = cross(a - at, b - at);
                    const bool is_inside = turn * cross(b - at, c - at) > 0 && turn * cross(c - at, a - at) > 0;
                    clear[(y * side) + x] *= is_inside ? 0.5F : 1;
                }
            }
        }
        cover += (1 - (std::accumulate(clear.begin(), clear.end(), 0.0) / (side * side))) / box.size()[axis];
    }
    return cover;
}

/// Leaves that kept their whole area would cover more, as those of one clump no longer hide each other.
MeshData thinned(const MeshData& mesh, const std::vector<const Part*>& leaves, double size, const Bounds& box,
                 double cover) {
    double gain = 0.9;
    for (const double step : {0.2, 0.1, 0.05, 0.025, 0.0125}) {
        gain += cover_of(enlarged(mesh, leaves, size, gain), box) > cover ? -step : step;
    }
    return enlarged(mesh, leaves, size, gain);
}

void simplify(const MeshData& mesh, std::vector<std::uint32_t>& indices, std::size_t fewest_corners, float error) {
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &mesh.positions[0].x,
                                    mesh.positions.size(), sizeof(glm::vec3), std::min(fewest_corners, indices.size()),
                                    error, meshopt_SimplifyErrorAbsolute, nullptr));
}

} // namespace

bool is_of_sheets(const MeshData& mesh) {
    const std::vector<Part> parts = parts_of(mesh);
    double lead = 0;
    for (const Part& part : parts) {
        lead += glm::length(part.area_normal) > part.area / 2 ? part.area : -part.area;
    }
    return parts.size() >= fewest_leaves && lead > 0;
}

Mesh foliage_mesh(MeshData mesh) {
    constexpr double growth = 1.25;
    constexpr int most_steps = 45;
    // Where a level may stray by half a pixel, leaves are enlarged to 7 pixels.
    constexpr double size_per_error = 14;
    const std::vector<Part> parts = parts_of(mesh);
    std::vector<double> sizes(parts.size());
    std::ranges::transform(parts, sizes.begin(), &Part::size);
    std::ranges::sort(sizes);

    Bounds box;
    for (const Part& part : parts) {
        box.include(part.box);
    }
    const double margin = glm::length(box.size()) / 8;
    box = {box.min - margin, box.max + margin};
    const double cover = cover_of(mesh, box);

    // Fronds are simplified too, and long before any is left out.
    const bool has_fronds = mesh.indices.size() > parts.size() * 3 * 8;
    std::vector<DetailLevel> levels;
    std::size_t corners = mesh.indices.size();
    for (int step = has_fronds ? -7 : 1; step < most_steps; ++step) {
        const double size = std::max(sizes[sizes.size() / 2], margin / 1000) * std::pow(growth, step);
        const std::vector<const Part*> leaves = leaves_kept(parts, size);
        if (leaves.size() < std::min(fewest_leaves, parts.size())) {
            break;
        }
        DetailLevel level{thinned(mesh, leaves, size, box, cover), static_cast<float>(size / size_per_error)};
        if (has_fronds) {
            simplify(level.data, level.data.indices, leaves.size() * 3 * 8, level.distance / 2);
        }
        if (!level.data.indices.empty() && 4 * level.data.indices.size() < 3 * corners) {
            corners = level.data.indices.size();
            levels.push_back(std::move(level));
        }
    }
    return with_levels(std::move(mesh), std::move(levels));
}

Mesh wood_mesh(MeshData mesh) {
    constexpr std::size_t fewest_corners = std::size_t{3} * 24;
    std::vector<Part> parts = parts_of(mesh);
    const double size = std::ranges::max_element(parts, {}, &Part::size)->size();
    std::vector<DetailLevel> levels;
    std::size_t corners = mesh.indices.size();
    for (int halvings = 13; halvings >= 5 && corners > fewest_corners; --halvings) {
        const auto error = static_cast<float>(std::ldexp(size, -halvings));
        std::vector<std::uint32_t> indices;
        for (const Part& part : parts) {
            const double radius = part.area / (2 * std::numbers::pi * part.size());
            if (radius > error / 2 || part.size() == size) {
                indices.insert(indices.end(), part.indices.begin(), part.indices.end());
            }
        }
        simplify(mesh, indices, fewest_corners, error);
        if (!indices.empty() && 4 * indices.size() < 3 * corners) {
            corners = indices.size();
            levels.emplace_back(mesh, error).data.indices = std::move(indices);
        }
    }
    return with_levels(std::move(mesh), std::move(levels));
}

MaterialData as_leaves(MaterialData material, const PlantSettings& settings) {
    material.two_sided = true;
    material.sway = settings.sway;
    material.flutter = settings.flutter;
    if (material.alpha_mode == AlphaMode::blend) {
        material.alpha_mode = AlphaMode::mask;
    }
    if (material.subsurface == 0) {
        material.subsurface = settings.translucency;
        material.subsurface_color = {1, 1, 0.45F};
    }
    return material;
}

} // namespace gloam::detail
