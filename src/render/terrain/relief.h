#pragma once

#include "render/terrain/params.h"
#include "scene/terrain/height_field_state.h"

#include <vector>

namespace gloam::render {

/// What culling and the choice of levels need of a height field. It is kept for blocks as wide as the coarsest cells.
class Relief {
public:
    static constexpr int block_cells = chunk_cells / meshlet_cells;

    /// The field must outlive it.
    explicit Relief(const detail::HeightFieldState& field);

    [[nodiscard]] ivec2 cells() const { return field_->data.size - 1; }
    /// The squares of `side` cells that hold any of those samples.
    [[nodiscard]] GridRect squares_holding(const GridRect& samples, int side) const;
    [[nodiscard]] GridRect chunks() const { return squares_holding({.size = field_->data.size}, chunk_cells); }

    /// Takes up a change to those samples.
    void measure(const GridRect& samples);
    /// Around those samples, as they were when last measured. It may be too high and too deep.
    [[nodiscard]] Bounds box_of(const GridRect& samples) const;
    /// Without the addresses in its mesh.
    [[nodiscard]] TerrainChunk describe(ivec2 chunk) const;

private:
    struct Block {
        vec2 range{0};  ///< The least and greatest height.
        vec4 errors{0}; ///< How far the levels from the second on stray.
    };

    [[nodiscard]] float error_of(ivec2 first, ivec2 last) const;
    [[nodiscard]] vec4 sphere_of(ivec2 first, ivec2 last) const;
    [[nodiscard]] vec4 errors_of(ivec2 chunk) const;

    const detail::HeightFieldState* field_;
    detail::Grid blocks_grid_;
    std::vector<Block> blocks_;
};

/// Visits each place of a rectangle, row by row.
template <class Visit>
void for_each_place(const GridRect& rect, const Visit& visit) {
    for (int z = 0; z < rect.size.y; ++z) {
        for (int x = 0; x < rect.size.x; ++x) {
            visit(rect.first + ivec2(x, z));
        }
    }
}

} // namespace gloam::render
