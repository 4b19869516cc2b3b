#pragma once

#include "gpu/image.h"
#include "graph/graph.h"
#include "render/terrain/params.h"
#include "scene/terrain/grid.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace gloam::render {

/// A height field or paint map on the GPU, to which only the rectangles that change are sent.
class GridImage {
public:
    /// `format` is `r32f` for one channel, or `rgba8` for up to eight.
    GridImage(gpu::Device& device, const detail::Grid& grid, gpu::Format format);

    /// Sends what has changed since the last frame that was submitted.
    void follow(graph::Graph& graph, std::span<const float> values, const detail::EditLog& edits);
    [[nodiscard]] GridRecord record() const;

private:
    [[nodiscard]] std::vector<uint> pack(std::span<const float> values, const GridRect& rect, int first_channel) const;

    gpu::Device* device_;
    detail::Grid grid_;
    bool has_floats_;
    std::vector<std::unique_ptr<gpu::Image>> images_;
    std::uint64_t revision_ = 0;
};

} // namespace gloam::render
