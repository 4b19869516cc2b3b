#pragma once

#include "render/common/binned_decals.h"
#include "render/common/covering.h"
#include "render/scene/material_table.h"
#include "scene/world.h"

namespace gloam::render {

/// A scene's decals as they are now, the lowest first.
class Decals {
public:
    struct Box {
        glm::dvec3 center;
        glm::dmat3 half_axes; ///< At right angles.
        int order;
        DecalRecord record; ///< Without its place.
        std::shared_ptr<MaterialTable::Entry> material;
    };

    /// False if there are none to draw.
    bool update(detail::World& world, MaterialTable& materials, const DecalSettings& settings, double time);

    [[nodiscard]] const std::vector<Box>& boxes() const { return boxes_; }

private:
    std::vector<Box> boxes_;
};

/// Nothing if none is in view.
std::optional<BinnedDecals> bin_decals(const FrameContext& frame, const Visibility& visibility);
void apply_decals(const FrameContext& frame, const std::optional<BinnedDecals>& decals, const GBuffer& gbuffer);
void cover_with_decals(const FrameContext& frame, Covering& covering);

} // namespace gloam::render
