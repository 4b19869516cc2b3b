#include "render/shadows/outline.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace gloam::render {
namespace {

/// A box, or a slice of the view. Bit i of a corner's index tells its side along axis i.
using Corners = std::array<glm::dvec3, 8>;
using Planes = std::array<glm::dvec4, 6>;

/// Facing inward.
Planes planes_of(const Corners& corners) {
    const glm::dvec3 middle = (corners.front() + corners.back() + corners[3] + corners[4]) / 4.0;
    Planes planes;
    for (std::size_t face = 0; face < planes.size(); ++face) {
        const std::size_t axis = face / 2;
        const std::size_t first = (face % 2) << axis;
        const std::size_t across = 1U << ((axis + 1) % 3);
        const std::size_t along = 1U << ((axis + 2) % 3);
        // From the diagonals, as a slice's near edges may be next to nothing.
        glm::dvec3 normal = glm::cross(corners[first + across + along] - corners[first],
                                       corners[first + along] - corners[first + across]);
        normal *= glm::dot(normal, middle - corners[first]) < 0 ? -1.0 : 1.0;
        planes[face] = {normal, -glm::dot(normal, corners[first])};
    }
    return planes;
}

/// Adds the ends of what is left of each edge within the planes.
void add_clipped_edges(const Corners& corners, const Planes& planes, std::vector<glm::dvec3>& points) {
    for (std::size_t edge = 0; edge < corners.size() * 3; ++edge) {
        const glm::dvec3& from = corners[edge / 3];
        const std::size_t other = (edge / 3) | (1U << (edge % 3));
        double enter = 0;
        double leave = other == edge / 3 ? -1 : 1;
        for (const glm::dvec4& plane : planes) {
            const double first = glm::dot(plane, glm::dvec4(from, 1));
            const double second = glm::dot(plane, glm::dvec4(corners[other], 1));
            if (first < 0) {
                enter = std::max(enter, second < 0 ? 2 : first / (first - second));
            } else if (second < 0) {
                leave = std::min(leave, first / (first - second));
            }
        }
        if (enter <= leave) {
            points.push_back(glm::mix(from, corners[other], enter));
            points.push_back(glm::mix(from, corners[other], leave));
        }
    }
}

/// Andrew's monotone chain.
std::vector<glm::dvec2> convex_hull(std::vector<glm::dvec2> points) {
    std::ranges::sort(points, {}, [](const glm::dvec2& point) { return std::pair(point.x, point.y); });
    std::vector<glm::dvec2> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t kept = hull.size() + 1;
        for (const glm::dvec2& point : points) {
            while (hull.size() > kept) {
                const glm::dvec2 last = hull.back() - hull[hull.size() - 2];
                const glm::dvec2 next = point - hull.back();
                if (last.x * next.y > last.y * next.x) {
                    break;
                }
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

} // namespace

std::vector<glm::dvec2> outline_of_receivers(const Viewpoint& viewpoint, double start, double end, const Bounds& scene,
                                             const glm::dmat3& to_sun) {
    // A flat scene has no volume to clip against.
    const double thickness = 1e-6 * glm::length(scene.size());
    Corners slice;
    Corners box;
    for (unsigned index = 0; index < slice.size(); ++index) {
        const glm::dvec3 side(index & 1U, (index >> 1U) & 1U, index >> 2U);
        // A pixel wider, whatever the jitter.
        const glm::dvec2 pixel = glm::mix(glm::dvec2(-1), glm::dvec2(viewpoint.view().size + 1), glm::dvec2(side));
        slice[index] = viewpoint.point_at(pixel, glm::mix(start, end, side.z));
        box[index] = glm::mix(scene.min - thickness, scene.max + thickness, side) - viewpoint.eye();
    }
    std::vector<glm::dvec3> corners;
    add_clipped_edges(slice, planes_of(box), corners);
    add_clipped_edges(box, planes_of(slice), corners);
    std::vector<glm::dvec2> seen(corners.size());
    std::ranges::transform(corners, seen.begin(),
                           [&](const glm::dvec3& corner) { return glm::dvec2(to_sun * corner); });
    return convex_hull(std::move(seen));
}

} // namespace gloam::render
