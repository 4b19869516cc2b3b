#pragma once

#include "render/common/lighting.h"
#include "render/raster/capacity.h"
#include "render/shadows/atlas.h"
#include "render/shadows/lamp_plan.h"

#include <array>
#include <optional>
#include <unordered_map>

namespace gloam::render {

/// The shadow maps of point and spot lights, which are kept until their lamp or a caster near it changes.
class LampAtlas {
public:
    /// Draws the maps that this frame needs and lacks.
    std::optional<LampShadows> update(const FrameContext& frame, RasterMemory& raster);
    /// For another scene, or after a frame that lost triangles.
    void forget();

    [[nodiscard]] const LampShadowStats& stats() const { return stats_; }

private:
    struct Map {
        Atlas::Tile tile;
        bool is_drawn = false;
    };
    struct Held {
        LampFaces faces;
        int resolution;
        std::array<std::optional<Map>, cube_faces> maps{};
    };

    void notice_moves(const LampPlan& plan, bool is_still);
    void keep_what_fits(const LampPlan& plan);
    bool place_missing(const LampPlan& plan);
    void notice_changes(const CasterLog& log);

    Atlas atlas_;
    std::unordered_map<std::size_t, Held> held_; ///< By the lamps' keys.
    std::unordered_map<std::size_t, int>
        unrest_; ///< For lamps that have moved, the frames until they count as resting.
    std::uint64_t log_mark_ = 0;
    bool is_simplified_ = false;
    LampShadowStats stats_;
};

} // namespace gloam::render
