#include "animation/delaunay.h"

#include <gloam/error.h>

#include <libqhull_r/libqhull_r.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <string>

namespace gloam::animation {
namespace {

struct FreeHull {
    void operator()(qhT* hull) const {
        int blocks = 0;
        int bytes = 0;
        qh_freeqhull(hull, 0);
        qh_memfreeshort(hull, &blocks, &bytes);
        delete hull;
    }
};

/// On a paraboloid, whose hull's underside is the triangulation. A last point above them gives even three a volume.
std::vector<double> lift(std::span<const glm::dvec3> points) {
    constexpr double tie_break = 1e-6;
    std::vector<double> lifted;
    glm::dvec3 sum(0);
    double top = 0;
    for (const glm::dvec3& point : points) {
        const double height = (point.x * point.x) + (point.y * point.y) + (tie_break * point.z);
        lifted.insert(lifted.end(), {point.x, point.y, height});
        sum += point;
        top = std::max(top, height);
    }
    const glm::dvec3 middle = sum / static_cast<double>(points.size());
    lifted.insert(lifted.end(), {middle.x, middle.y, (2 * top) + 1});
    return lifted;
}

} // namespace

std::vector<std::array<std::size_t, 3>> delaunay(std::span<const glm::dvec3> points) {
    std::vector<double> lifted = lift(points);
    const std::unique_ptr<qhT, FreeHull> hull(new qhT);
    qh_zero(hull.get(), stderr);
    std::string options = "qhull Qt Pp"; // only triangles, and no warnings about precision
    if (qh_new_qhull(hull.get(), 3, static_cast<int>(points.size() + 1), lifted.data(), 0, options.data(), nullptr,
                     stderr) != 0) {
        throw Error("clips: their places cannot be triangulated");
    }

    std::vector<std::array<std::size_t, 3>> triangles;
    for (const facetT* facet = hull->facet_list; facet->next != nullptr; facet = facet->next) {
        const setelemT* members = facet->vertices->e;
        std::array<std::size_t, 3> corners{};
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            const auto* vertex = static_cast<const vertexT*>(members[corner].p);
            corners[corner] = static_cast<std::size_t>(qh_pointid(hull.get(), vertex->point));
        }
        std::ranges::sort(corners);
        if (facet->normal[2] < 0 && corners.back() < points.size()) {
            triangles.push_back(corners);
        }
    }
    std::ranges::sort(triangles);
    return triangles;
}

} // namespace gloam::animation
