#pragma once

#include "graph/graph.h"
#include "render/common/shared.h"

#include <cstddef>
#include <functional>
#include <span>

namespace gloam::render {

/// Writes scattered items of buffers with a shader. A copy command for each would take microseconds.
class Patcher {
public:
    explicit Patcher(graph::Graph& graph) : graph_(&graph) {}

    /// `items` has one for each index. `on_done` is not called if the frame is abandoned.
    void patch(const gpu::Buffer& buffer, std::span<const uint> indices, std::span<const std::byte> items,
               std::function<void()> on_done);
    /// Orders the patches before all later passes, and returns their size in bytes.
    std::size_t finish();

private:
    graph::Graph* graph_;
    graph::Pass* pass_ = nullptr;
    std::size_t bytes_ = 0;
};

} // namespace gloam::render
