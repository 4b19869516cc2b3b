#include "navigation/columns.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace gloam::navigation {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The cells from 0 to `count` - 1 that a range touches. The last comes before the first if there are none.
glm::ivec2 cells_between(double low, double high, int count) {
    return {static_cast<int>(std::clamp<double>(low, 0, count)),
            static_cast<int>(std::clamp<double>(high + 1, 0, count)) - 1};
}

/// The outline of a triangle's part between Z and Z + 1, as X and Y.
struct Strip {
    Strip(const std::array<glm::dvec3, 3>& triangle, double z) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const glm::dvec3& from = triangle[corner];
            const glm::dvec3& to = triangle[(corner + 1) % 3];
            if (std::max(from.z, to.z) < z || std::min(from.z, to.z) > z + 1) {
                continue;
            }
            const auto within = [&](const glm::dvec3& end) {
                const double line = std::clamp(end.z, z, z + 1);
                return line == end.z ? end : from + ((to - from) * ((line - from.z) / (to.z - from.z)));
            };
            add(within(from));
            if (to.z < z || to.z > z + 1) {
                add(within(to));
            }
        }
    }

    void add(const glm::dvec3& point) {
        corners[count++] = {point.x, point.y};
        left = std::min(left, point.x);
        right = std::max(right, point.x);
    }

    std::array<glm::dvec2, 6> corners{};
    std::size_t count = 0;
    double left = infinity;
    double right = -infinity;
};

} // namespace

Columns::Columns(const Profile& profile, const glm::ivec2& tile, std::span<const Solid* const> solids)
    : profile_(&profile), box_(profile.reach_of(tile)), scale_(1 / profile.cell, 1, 1 / profile.cell),
      width_(tile_cells + (2 * profile.border())), starts_((width_ * width_) + 1), row_(width_) {
    spans_.reserve(solids.empty() ? 0 : 3 * starts_.size());
    for (const Solid* solid : solids) {
        const physics::Part& first = solid->parts.front();
        if (first.collider.shape == ColliderShape::height_field && profile.is_stopped_by(first.collider)) {
            add_height_field(first.collider.height_field.data(), solid->matrix_of(first), solid->bounds);
        }
        for (const Solid::Piece& piece : solid->pieces) {
            const Collider& collider = solid->parts[piece.part].collider;
            if (overlap(piece.bounds, box_) && profile.is_stopped_by(collider)) {
                add_piece(piece, solid->pose.position, collider.shape != ColliderShape::mesh);
            }
        }
    }
    sort();
}

void Columns::add_height_field(const HeightFieldData& field, const glm::dmat4& matrix, const Bounds& bounds) {
    const Bounds own =
        Bounds{{box_.min.x, bounds.min.y, box_.min.z}, {box_.max.x, bounds.max.y, box_.max.z}}.transformed(
            glm::inverse(matrix));
    const double spacing = field.spacing;
    const glm::ivec2 columns = cells_between(own.min.x / spacing, own.max.x / spacing, field.size.x - 1);
    const glm::ivec2 rows = cells_between(own.min.z / spacing, own.max.z / spacing, field.size.y - 1);
    const bool mirrors = glm::determinant(glm::dmat3(matrix)) < 0;
    const auto sample = [&](int x, int z) {
        return inward(matrix * glm::dvec4(x * spacing, field.heights[(z * field.size.x) + x], z * spacing, 1));
    };
    for (int z = rows[0]; z <= rows[1]; ++z) {
        for (int x = columns[0]; x <= columns[1]; ++x) {
            const glm::dvec3 first = mirrors ? sample(x + 1, z + 1) : sample(x, z);
            const glm::dvec3 last = mirrors ? sample(x, z) : sample(x + 1, z + 1);
            add_triangle({first, sample(x, z + 1), last});
            add_triangle({first, last, sample(x + 1, z)});
        }
    }
}

void Columns::add_piece(const Solid::Piece& piece, const glm::dvec3& origin, bool is_convex) {
    const std::size_t first = spans_.size();
    for (const auto& [a, b, c] : piece.triangles) {
        add_triangle({inward(origin + glm::dvec3(a)), inward(origin + glm::dvec3(b)), inward(origin + glm::dvec3(c))});
    }
    if (!is_convex) {
        return;
    }
    // Or there would be floor within it.
    std::vector<double> bottoms(starts_.size(), infinity);
    for (const Span& span : std::span(spans_).subspan(first)) {
        bottoms[span.column] = std::min(bottoms[span.column], span.low);
    }
    for (Span& span : std::span(spans_).subspan(first)) {
        span.low = bottoms[span.column];
    }
}

void Columns::add_triangle(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    const glm::dvec3 low = glm::min(a, glm::min(b, c));
    const glm::dvec3 high = glm::max(a, glm::max(b, c));
    const glm::ivec2 rows = cells_between(low.z, high.z, width_);
    if (high.x < 0 || low.x >= width_ || rows[1] < rows[0]) {
        return;
    }
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const glm::dvec2 rise = normal.y > 0 ? glm::dvec2(normal.x, normal.z) / -normal.y : glm::dvec2(infinity);
    const bool is_level = glm::length(rise) <= profile_->slope * profile_->cell;
    for (int z = rows[0]; z <= rows[1]; ++z) {
        const Strip strip(triangle, z);
        const glm::ivec2 cells = cells_between(strip.left, strip.right, width_);
        for (int x = cells[0]; x <= cells[1]; ++x) {
            row_[x] = {infinity, -infinity};
        }
        // A plane's extremes within a cell lie on the outline.
        for (std::size_t corner = 0; corner < strip.count; ++corner) {
            add_edge(strip.corners[corner], strip.corners[corner + 1 < strip.count ? corner + 1 : 0]);
        }
        for (int x = cells[0]; x <= cells[1]; ++x) {
            Span span{row_[x][0], row_[x][1], (z * width_) + x, is_level};
            if (is_level) {
                const double middle = a.y + glm::dot(rise, glm::dvec2(x + 0.5 - a.x, z + 0.5 - a.z));
                span.high = std::min(std::max(middle, span.low), span.high);
            }
            spans_.push_back(span);
        }
    }
}

void Columns::add_edge(glm::dvec2 from, glm::dvec2 to) {
    if (from.x > to.x) {
        std::swap(from, to);
    }
    const glm::ivec2 cells = cells_between(from.x, to.x, width_);
    const double rise = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
    for (int x = cells[0]; x <= cells[1]; ++x) {
        const double left = x > from.x ? from.y + (rise * (x - from.x)) : from.y;
        const double right = x + 1 < to.x ? from.y + (rise * (x + 1 - from.x)) : to.y;
        row_[x] = {std::min({row_[x][0], left, right}), std::max({row_[x][1], left, right})};
    }
}

void Columns::sort() {
    for (const Span& span : spans_) {
        ++starts_[span.column];
    }
    std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<Span> sorted(spans_.size());
    for (const Span& span : spans_) {
        sorted[--starts_[span.column]] = span;
    }
    spans_ = std::move(sorted);
    for (std::size_t column = 0; column + 1 < starts_.size(); ++column) {
        if (const std::size_t count = starts_[column + 1] - starts_[column]; count > 1) {
            std::ranges::sort(std::span(spans_).subspan(starts_[column], count), {}, &Span::low);
        }
    }
}

} // namespace gloam::navigation
