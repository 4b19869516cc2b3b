#pragma once

#include "render/common/covering.h"
#include "render/common/frame_context.h"
#include "render/water/params.h"
#include "scene/water/basin.h"
#include "scene/water/rings.h"

namespace gloam::render {

/// A scene's water at one moment.
class Waters {
public:
    Waters(detail::World& world, const detail::Rings& rings, const Settings& settings, double time);

    /// If there is any: gives `scene` a pointer to this, and widens its bounds to the water that it can shade.
    void add_to(FrameScene& scene);

    [[nodiscard]] std::vector<const detail::Basin*> in_view(const Viewpoint& viewpoint) const;
    [[nodiscard]] std::vector<RingRecord> rings(const glm::dvec3& eye) const;
    void cover(const FrameContext& frame, Covering& covering) const;

private:
    std::vector<detail::Basin> basins_;
    const detail::Rings* rings_;
    double time_;
};

WaterList list_waters(const FrameContext& frame, std::span<const detail::Basin* const> basins);

} // namespace gloam::render
