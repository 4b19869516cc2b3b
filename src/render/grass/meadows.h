#pragma once

#include "render/common/covering.h"
#include "render/terrain/terrains.h"
#include "scene/terrain/tracks.h"

#include <map>
#include <memory>
#include <vector>

namespace gloam::render {

/// A scene's grass. Its blades are made anew for each frame's camera, and drawn as meshlets like any others.
class Meadows {
public:
    Meadows(gpu::Device& device, InstanceTable& instances);
    ~Meadows();
    Meadows(const Meadows&) = delete;
    Meadows& operator=(const Meadows&) = delete;

    /// Call it before the instances are uploaded.
    void update(graph::Graph& graph, detail::World& world, const Terrains& terrains, const Settings& settings);
    [[nodiscard]] bool empty() const { return all_.empty(); }
    /// No blade rises farther above its terrain, in the world.
    [[nodiscard]] double reach() const { return reach_; }
    void set_treads(std::vector<detail::Tread> treads, double time);
    /// Call it before the camera's view is culled.
    void grow(const FrameContext& frame);
    void cover(const FrameContext& frame, Covering& covering) const;

private:
    class Meadow;

    gpu::Device* device_;
    InstanceTable* instances_;
    std::map<detail::EntityId, std::unique_ptr<Meadow>> all_;
    std::vector<detail::Tread> treads_;
    std::vector<detail::Tread> past_treads_;
    double time_ = 0;
    double reach_ = 0;
};

} // namespace gloam::render
