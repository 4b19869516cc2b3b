#pragma once

#include "render/cloth/buffers.h"
#include "render/scene/posed_mesh.h"
#include "scene/cloth/drapery.h"

#include <map>
#include <memory>
#include <span>

namespace gloam::render {

/// Simulates one scene's cloth, for whichever viewport draws it first.
class ClothSolver {
public:
    explicit ClothSolver(gpu::Device& device) : device_(&device) {}

    /// Takes the steps of the backlog, and empties it when `graph` is submitted. Most of a long one is submitted
    /// at once, so call this before the frame uses anything else.
    void advance(graph::Graph& graph, detail::Drapery& drapery, Jobs& jobs);
    /// Writes the vertices of those meshes that have a drape.
    void shape(graph::Graph& graph, std::span<const std::shared_ptr<PosedMesh>> meshes);

    const ClothBuffers& buffers(const std::shared_ptr<const detail::Drape>& drape);

private:
    void add_spans(graph::Graph& graph, detail::Drapery& drapery, std::size_t count);
    void add_span(graph::Graph& graph, const detail::ClothSpan& span);
    ClothJob job_for(graph::Graph& graph, const detail::DrapeMove& move, double step_seconds);

    template <class Key, class Value>
    using WeakMap = std::map<std::weak_ptr<const Key>, Value, std::owner_less<>>;

    gpu::Device* device_;
    WeakMap<detail::Pattern, std::shared_ptr<const WeaveBuffers>> weaves_;
    WeakMap<detail::Drape, ClothBuffers> cloths_;
};

} // namespace gloam::render
