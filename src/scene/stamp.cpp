#include "scene/stamp.h"

#include <glm/gtc/bitfield.hpp>
#include <glm/packing.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <unordered_map>
#include <utility>

namespace gloam::detail {
namespace {

constexpr std::size_t fewest_stamped_triangles = 256;
constexpr std::size_t triangles_per_surfel = 4;
constexpr double most_cells_across = (1U << 20U) - 2;
constexpr std::uint64_t ways_to_face = 8; // six, in three bits

/// Some of the surface. It lies within its box, and between two heights along `normal`.
struct Patch {
    std::uint64_t key = 0; ///< Its cell along a Z-curve, above the way that it faces.
    Bounds box{};
    glm::dvec3 normal{};
    double low = 0;
    double high = 0;
    double area = 0;
    std::uint32_t triangle = 0;
    glm::vec2 weights{};
};

double reach_along(const Bounds& box, const glm::dvec3& direction) {
    return glm::dot(glm::abs(direction), box.size()) / 2;
}

/// Joins the patches that have the same key.
class Level {
public:
    void add(const Patch& part) {
        const auto [place, is_new] = places_.try_emplace(part.key, patches_.size());
        if (is_new) {
            // Its heights must be along the normal as that is stored.
            const glm::vec4 stored = glm::unpackSnorm4x8(glm::packSnorm4x8(glm::vec4(part.normal, 0)));
            patches_.push_back({.key = part.key, .normal = glm::dvec3(stored), .low = HUGE_VAL, .high = -HUGE_VAL});
        }
        Patch& whole = patches_[place->second];
        const glm::dvec3 turn = whole.normal - part.normal;
        const double shift = glm::dot(turn, part.box.center());
        whole.low = std::min(whole.low, part.low + shift - reach_along(part.box, turn));
        whole.high = std::max(whole.high, part.high + shift + reach_along(part.box, turn));
        whole.box.include(part.box);
        whole.area += part.area;
        // Each part lends its material with a chance in proportion to its area.
        chance_ = glm::fract(chance_ + std::numbers::phi);
        if (chance_ * whole.area <= part.area) {
            whole.triangle = part.triangle;
            whole.weights = part.weights;
        }
    }

    std::vector<Patch> in_order() && {
        std::ranges::sort(patches_, {}, &Patch::key);
        return std::move(patches_);
    }

private:
    std::vector<Patch> patches_;
    std::unordered_map<std::uint64_t, std::size_t> places_;
    double chance_ = 0;
};

/// A convex part of a triangle, as weights of its second and third corner.
struct Polygon {
    std::array<glm::dvec2, 12> corners{};
    std::size_t count = 0;
};

struct StampedTriangle {
    std::uint32_t id;
    glm::dvec3 first;
    glm::dmat2x3 edges;

    [[nodiscard]] glm::dvec3 at(const glm::dvec2& weights) const { return first + (edges * weights); }
    [[nodiscard]] glm::dvec3 area_normal() const { return glm::cross(edges[0], edges[1]) / 2.0; }
    [[nodiscard]] Bounds box_of(const Polygon& part) const {
        Bounds box;
        for (const glm::dvec2& corner : std::span(part.corners).first(part.count)) {
            box.include(at(corner));
        }
        return box;
    }
};

template <class Visit>
void for_each_triangle(const MeshState& mesh, const Visit& visit) {
    for (std::uint32_t index = 0; index < mesh.levels[0].meshlet_count; ++index) {
        const MeshletRange& meshlet = mesh.meshlets[index];
        for (std::uint32_t number = 0; number < meshlet.triangle_count; ++number) {
            const std::uint32_t corners = mesh.meshlet_triangles[meshlet.first_triangle + number];
            const auto corner = [&](std::uint32_t shift) {
                return glm::dvec3(
                    mesh.positions[mesh.meshlet_vertices[meshlet.first_vertex + ((corners >> shift) & 0xFFU)]]);
            };
            visit(StampedTriangle{(index * max_meshlet_triangles) + number, corner(0),
                                  glm::dmat2x3(corner(8) - corner(0), corner(16) - corner(0))});
        }
    }
}

/// The parts below and above a plane across one axis.
std::array<Polygon, 2> split(const StampedTriangle& triangle, const Polygon& whole, int axis, double plane) {
    std::array<Polygon, 2> parts;
    const auto append = [](Polygon& part, const glm::dvec2& corner) {
        if (part.count < part.corners.size()) {
            part.corners[part.count++] = corner;
        }
    };
    for (std::size_t index = 0; index < whole.count; ++index) {
        const glm::dvec2& from = whole.corners[index];
        const glm::dvec2& to = whole.corners[(index + 1) % whole.count];
        const double before = triangle.at(from)[axis] - plane;
        const double after = triangle.at(to)[axis] - plane;
        append(parts[before < 0 ? 0 : 1], from);
        if ((before < 0) != (after < 0)) {
            for (Polygon& part : parts) {
                append(part, glm::mix(from, to, before / (before - after)));
            }
        }
    }
    return parts;
}

Patch patch_of(const StampedTriangle& triangle, const Polygon& part, const glm::uvec3& cell) {
    glm::dvec2 sum(0);
    double share = 0;
    for (std::size_t index = 0; index < part.count; ++index) {
        sum += part.corners[index];
        share += glm::determinant(glm::dmat2(part.corners[index], part.corners[(index + 1) % part.count]));
    }
    const glm::dvec3 normal = glm::normalize(triangle.area_normal());
    const glm::dvec3 size = glm::abs(normal);
    const int axis = static_cast<int>(std::ranges::max_element(&size.x, &size.x + 3) - &size.x);
    const auto way = (2 * static_cast<std::uint64_t>(axis)) + (normal[axis] < 0 ? 1U : 0U);
    return {.key = (glm::bitfieldInterleave(cell.x, cell.y, cell.z) * ways_to_face) + way,
            .box = triangle.box_of(part),
            .normal = normal,
            .low = glm::dot(normal, triangle.first),
            .high = glm::dot(normal, triangle.first),
            .area = std::abs(share) * glm::length(triangle.area_normal()),
            .triangle = triangle.id,
            .weights = sum / static_cast<double>(part.count)};
}

/// Cuts triangles along the planes of a grid.
struct Cutter {
    glm::dvec3 origin;
    double side;
    Level level{};

    template <int Axis>
    void cut(const StampedTriangle& triangle, Polygon rest, glm::uvec3 cell) {
        if constexpr (Axis == 3) {
            level.add(patch_of(triangle, rest, cell));
        } else {
            const Bounds box = triangle.box_of(rest);
            const auto cell_at = [this](double place) {
                return static_cast<std::uint32_t>(std::max((place - origin[Axis]) / side, 0.0));
            };
            for (cell[Axis] = cell_at(box.min[Axis]); cell[Axis] < cell_at(box.max[Axis]); ++cell[Axis]) {
                const auto [below, above] = split(triangle, rest, Axis, origin[Axis] + ((cell[Axis] + 1) * side));
                if (below.count > 0) {
                    cut<Axis + 1>(triangle, below, cell);
                }
                rest = above;
            }
            if (rest.count > 0) {
                cut<Axis + 1>(triangle, rest, cell);
            }
        }
    }
};

/// With it there are about as many surfels as wanted, and slivers do not fall into countless parts.
double finest_side(const MeshState& mesh, std::size_t wanted) {
    constexpr double cells_per_square = 1.8; // as a surface slants and curves through the grid
    double area = 0;
    double length = 0;
    double count = 0;
    for_each_triangle(mesh, [&](const StampedTriangle& triangle) {
        area += glm::length(triangle.area_normal());
        length += std::max(glm::length(triangle.edges[0]), glm::length(triangle.edges[1]));
        ++count;
    });
    return std::max({std::sqrt(cells_per_square * area / static_cast<double>(wanted)), length / count,
                     glm::length(mesh.bounds.size()) / most_cells_across});
}

Surfel surfel_of(const Patch& patch) {
    const glm::vec3 center = patch.box.center();
    const glm::dvec3 rounded(center);
    return {.center = center,
            .triangle = patch.triangle,
            .half_size = glm::max(patch.box.max - rounded, rounded - patch.box.min),
            .weights = glm::packUnorm2x16(patch.weights),
            .normal = glm::packSnorm4x8(glm::vec4(patch.normal, 0)),
            .height = static_cast<float>(((patch.low + patch.high) / 2) - glm::dot(patch.normal, rounded)),
            .half_thickness = static_cast<float>((patch.high - patch.low) / 2),
            .width = static_cast<float>(std::sqrt(patch.area))};
}

void append_level(std::span<const Patch> patches, double side, std::size_t meshlets_before, Stamp& stamp) {
    const std::size_t first_run = stamp.runs.size();
    for (std::size_t first = 0; first < patches.size(); first += max_meshlet_triangles) {
        const std::span run =
            patches.subspan(first, std::min<std::size_t>(max_meshlet_triangles, patches.size() - first));
        Bounds box;
        for (const Patch& patch : run) {
            box.include(patch.box);
            stamp.surfels.push_back(surfel_of(patch));
        }
        const glm::vec3 center = box.center();
        const double radius = (glm::length(box.size()) / 2) + glm::distance(box.center(), glm::dvec3(center));
        stamp.runs.push_back({.center = center,
                              .radius = static_cast<float>(radius),
                              .cone_axis = {},
                              .cone_cutoff = 1,
                              .first_vertex = 0,
                              .first_triangle = static_cast<std::uint32_t>(stamp.surfels.size() - run.size()),
                              .vertex_count = 0,
                              .triangle_count = static_cast<std::uint32_t>(run.size())});
    }
    stamp.levels.push_back({.first_meshlet = static_cast<std::uint32_t>(meshlets_before + first_run),
                            .meshlet_count = static_cast<std::uint32_t>(stamp.runs.size() - first_run),
                            .error = static_cast<float>(side),
                            .distance = 0});
}

} // namespace

Stamp make_stamp(const MeshState& mesh) {
    if (mesh.source_triangle_count < fewest_stamped_triangles || mesh.levels.empty() || !mesh.joint_weights.empty() ||
        !mesh.morph_targets.empty()) {
        return {};
    }
    const std::size_t wanted = mesh.source_triangle_count / triangles_per_surfel;
    Cutter cutter{mesh.bounds.min, finest_side(mesh, wanted)};
    for_each_triangle(mesh, [&](const StampedTriangle& triangle) {
        if (glm::length(triangle.area_normal()) > 0) {
            cutter.cut<0>(triangle, {{{{0, 0}, {1, 0}, {0, 1}}}, 3}, {});
        }
    });

    Stamp stamp;
    std::vector<Patch> patches = std::move(cutter.level).in_order();
    for (int doublings = 0; !patches.empty(); ++doublings) {
        if (patches.size() <= wanted + (wanted / 2)) {
            append_level(patches, std::ldexp(cutter.side, doublings), mesh.meshlets.size(), stamp);
        }
        if (patches.back().key < ways_to_face) {
            break;
        }
        Level coarser;
        for (Patch& patch : patches) {
            patch.key = (patch.key / ways_to_face / 8 * ways_to_face) + (patch.key % ways_to_face);
            coarser.add(patch);
        }
        patches = std::move(coarser).in_order();
    }
    return stamp;
}

} // namespace gloam::detail
