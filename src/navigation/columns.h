#pragma once

#include "navigation/profile.h"
#include "navigation/solids.h"

#include <array>
#include <span>
#include <vector>

namespace gloam::navigation {

/// The heights that one triangle fills in one cell.
struct Span {
    double low = 0;
    double high = 0;
    int column = 0;
    bool is_level = false; ///< It faces up, and is not too steep to walk on.
};

/// What is solid in each cell of a tile and its border. Every cell that a triangle touches has a span.
class Columns {
public:
    Columns(const Profile& profile, const glm::ivec2& tile, std::span<const Solid* const> solids);

    /// In cells.
    [[nodiscard]] int width() const { return width_; }
    /// Lowest first.
    [[nodiscard]] std::span<const Span> at(int column) const {
        return std::span(spans_).subspan(starts_[column], starts_[column + 1] - starts_[column]);
    }

private:
    using Triangle = std::array<glm::dvec3, 3>;

    /// With X and Z in cells from the first column.
    [[nodiscard]] glm::dvec3 inward(const glm::dvec3& point) const { return (point - box_.min) * scale_; }
    void add_height_field(const HeightFieldData& field, const glm::dmat4& matrix, const Bounds& bounds);
    void add_piece(const Solid::Piece& piece, const glm::dvec3& origin, bool is_convex);
    void add_triangle(const Triangle& triangle);
    void add_edge(glm::dvec2 from, glm::dvec2 to);
    void sort();

    const Profile* profile_;
    Bounds box_;
    glm::dvec3 scale_;
    int width_;
    std::vector<Span> spans_;
    std::vector<std::size_t> starts_;
    std::vector<glm::dvec2> row_; ///< The least and greatest height of the triangle in each cell of one row.
};

} // namespace gloam::navigation
