#pragma once

#include "render/scene/instance_table.h"
#include "scene/world.h"

#include <map>
#include <memory>

namespace gloam::render {

class TerrainAsset;

/// A scene's terrains on the GPU.
class Terrains {
public:
    Terrains(gpu::Device& device, InstanceTable& instances);
    ~Terrains();
    Terrains(const Terrains&) = delete;
    Terrains& operator=(const Terrains&) = delete;

    /// Call it before the instances are uploaded.
    void update(graph::Graph& graph, detail::World& world, const TerrainSettings& settings);
    [[nodiscard]] bool empty() const { return all_.empty(); }
    /// Null if the entity draws none.
    [[nodiscard]] const TerrainAsset* find(detail::EntityId id) const;

private:
    gpu::Device* device_;
    InstanceTable* instances_;
    std::map<detail::EntityId, std::unique_ptr<TerrainAsset>> all_;
};

} // namespace gloam::render
