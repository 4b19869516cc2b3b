#pragma once

#include "render/scene/instance_table.h"
#include "render/scene/light_table.h"
#include "scene/world.h"

namespace gloam::render {

/// The GPU's copy of a world. It must be the only taker of that world's changes.
class GpuScene {
public:
    explicit GpuScene(Assets& assets) : assets_(&assets), instances_(assets) {}

    /// Sends what has changed, and describes the result as seen from `eye`. `bounds` is left empty.
    FrameScene update(detail::World& world, const Settings& settings, const glm::dvec3& eye);

private:
    Assets* assets_;
    InstanceTable instances_;
    LightTable lights_;
};

} // namespace gloam::render
