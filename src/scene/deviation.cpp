// The simplifier's own figure is a mean distance to planes, which can be many times less than what is seen. So
// points of each surface are looked up in the other, and the worst match counts.

#include "scene/deviation.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gloam::detail {
namespace {

/// Keeps the time linear where many triangles overlap. Giving up early can only overstate the result.
constexpr int most_tries = 128;
/// Where a triangle's UVs have no area, its texture is taken to be stretched this many times more than on average.
constexpr float most_stretch = 4;

template <class Vector>
float squared(const Vector& vector) {
    return glm::dot(vector, vector);
}

float cross(const glm::vec2& a, const glm::vec2& b) {
    return (a.x * b.y) - (a.y * b.x);
}

struct NearTriangle {
    NearTriangle(const Surface& surface, std::size_t index)
        : a(&surface.corner(index, 0)), b(&surface.corner(index, 1)), c(&surface.corner(index, 2)) {}

    /// `place` holds the shares of `b` and `c`.
    [[nodiscard]] SurfacePoint at(const glm::vec2& place) const {
        const auto mix = [&](const auto& first, const auto& second, const auto& third) {
            return first + ((second - first) * place.x) + ((third - first) * place.y);
        };
        return {.position = mix(a->position, b->position, c->position),
                .normal = mix(a->normal, b->normal, c->normal),
                .color = mix(a->color, b->color, c->color),
                .uvs = {mix(a->uvs[0], b->uvs[0], c->uvs[0]), mix(a->uvs[1], b->uvs[1], c->uvs[1])},
                .posed = {mix(a->posed[0], b->posed[0], c->posed[0]), mix(a->posed[1], b->posed[1], c->posed[1])}};
    }

    [[nodiscard]] glm::vec3 step(const glm::vec2& shares) const {
        return ((b->position - a->position) * shares.x) + ((c->position - a->position) * shares.y);
    }

    [[nodiscard]] glm::vec2 nearest_place(const glm::vec3& point) const {
        const glm::vec3 to_b = b->position - a->position;
        const glm::vec3 to_c = c->position - a->position;
        const glm::vec3 to_point = point - a->position;
        const glm::vec3 normal = glm::cross(to_b, to_c);
        const glm::vec2 inside(glm::dot(glm::cross(to_point, to_c), normal),
                               glm::dot(glm::cross(to_b, to_point), normal));
        if (inside.x >= 0 && inside.y >= 0 && inside.x + inside.y < squared(normal)) {
            return inside / squared(normal);
        }
        const auto along = [](const glm::vec3& edge, const glm::vec3& offset) {
            return squared(edge) > 0 ? std::clamp(glm::dot(edge, offset) / squared(edge), 0.0F, 1.0F) : 0;
        };
        const float across = along(to_c - to_b, to_point - to_b);
        return std::ranges::min(
            {glm::vec2(along(to_b, to_point), 0), glm::vec2(0, along(to_c, to_point)), glm::vec2(1 - across, across)},
            {}, [&](const glm::vec2& place) { return squared(step(place) - to_point); });
    }

    /// The square of how far one must go in its plane for these UVs to change by `shift`.
    [[nodiscard]] float squared_slide(std::size_t set, const glm::vec2& shift) const {
        const glm::vec2 to_b = b->uvs[set] - a->uvs[set];
        const glm::vec2 to_c = c->uvs[set] - a->uvs[set];
        const float scaled = squared(step({cross(shift, to_c), cross(to_b, shift)}));
        const float scale = squared(cross(to_b, to_c));
        const float most = squared(shift * most_stretch);
        return scaled < most * scale ? scaled / scale : most;
    }

    const SurfacePoint* a;
    const SurfacePoint* b;
    const SurfacePoint* c;
};

/// `area` is that of the triangle which `sample` comes from.
float squared_mismatch(const SurfacePoint& sample, float area, const NearTriangle& triangle) {
    const SurfacePoint match = triangle.at(triangle.nearest_place(sample.position));
    const float slide = std::max(triangle.squared_slide(0, sample.uvs[0] - match.uvs[0]),
                                 triangle.squared_slide(1, sample.uvs[1] - match.uvs[1]));
    // Where a whole island of UVs has gone, the worst that can happen is a wrong colour.
    const float repainted = area * color_importance * color_importance;
    return std::max({squared(sample.position - match.position) + std::min(slide, repainted),
                     squared(sample.posed[0] - match.posed[0]), squared(sample.posed[1] - match.posed[1]),
                     squared((sample.normal - match.normal) * normal_importance) * area,
                     squared((sample.color - match.color) * color_importance) * area});
}

class WorstMatch {
public:
    void look_up(const SurfacePoint& sample, float area, const SearchableSurface& other) {
        float best = std::numeric_limits<float>::max();
        search_.start(other.tree, sample.position);
        // Nearly every search ends at once, with a match that is no worse than the worst so far.
        for (int tries = 0; tries < most_tries && best > squared_; ++tries) {
            const std::span<const std::uint32_t> nearby = search_.next(best);
            if (nearby.empty()) {
                break;
            }
            for (std::size_t index = 0; index < nearby.size() && best > squared_; ++index) {
                best = std::min(best, squared_mismatch(sample, area, NearTriangle(other.surface, nearby[index])));
            }
        }
        squared_ = std::max(squared_, best);
    }

    [[nodiscard]] float length() const { return std::sqrt(squared_); }

private:
    TriangleTree::Search search_;
    float squared_ = 1e-12F; ///< Rounding alone gives this much.
};

} // namespace

float deviation(const SearchableSurface& fine, const SearchableSurface& coarse) {
    WorstMatch worst;
    std::vector<float> areas(fine.surface.points.size());
    for (std::size_t corner = 0; corner < fine.surface.indices.size(); ++corner) {
        float& area = areas[fine.surface.indices[corner]];
        area = std::max(area, fine.surface.area(corner / 3));
    }
    std::vector<bool> kept(std::ranges::max(fine.surface.vertices) + 1);
    for (const std::uint32_t vertex : coarse.surface.vertices) {
        kept[vertex] = true;
    }
    for (std::size_t point = 0; point < areas.size(); ++point) {
        if (!kept[fine.surface.vertices[point]]) {
            worst.look_up(fine.surface.points[point], areas[point], coarse);
        }
    }

    // The coarse corners lie on the fine surface, so it is the edges between them that can stray.
    constexpr std::array<glm::vec2, 3> edge_middles{{{0.5F, 0}, {0.5F, 0.5F}, {0, 0.5F}}};
    const Surface& spans = coarse.surface;
    for (std::size_t index = 0; index < spans.triangle_count(); ++index) {
        const NearTriangle triangle(spans, index);
        const float area = spans.area(index);
        for (std::size_t edge = 0; edge < 3; ++edge) {
            // The neighbour has the same edge the other way round.
            if (spans.indices[(3 * index) + edge] < spans.indices[(3 * index) + ((edge + 1) % 3)]) {
                worst.look_up(triangle.at(edge_middles[edge]), area, fine);
            }
        }
    }
    return worst.length();
}

} // namespace gloam::detail
