#pragma once

namespace gloam::graph {
struct Image;
} // namespace gloam::graph

namespace gloam::render {

struct FrameContext;

/// The level plane that an editor builds on. Lengths are in metres.
struct FloorGrid {
    double height = 0;
    double cell = 1;
    double reach = 100; ///< From below the eye to where it has faded away.
};

/// Returns the picture with the grid on it.
graph::Image draw_floor_grid(const FrameContext& frame, const FloorGrid& grid, const graph::Image& depth,
                             const graph::Image& source);

} // namespace gloam::render
