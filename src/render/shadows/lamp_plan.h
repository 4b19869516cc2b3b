#pragma once

// Which lamps get shadow maps, and how large.

#include "render/common/frame_context.h"
#include "render/shadows/lamp_faces.h"

#include <gloam/stats.h>

#include <bitset>
#include <functional>
#include <vector>

namespace gloam::render {

struct PlannedLamp {
    const Lamp* lamp;
    LampFaces faces;
    std::bitset<cube_faces> in_view{};
    int resolution = 0;
};

struct LampPlan {
    std::vector<PlannedLamp> lamps; ///< Largest first. Together they fit the atlas.
    std::vector<uint> dropped;      ///< The slots of those that get no maps.
    LampShadowStats stats;
};

/// The maps that a lamp had a frame ago.
struct PastMaps {
    const LampFaces* faces = nullptr;
    int resolution = 0;     ///< 0 if it had none. Sizes stick to it, so that maps can be kept.
    bool has_moved = false; ///< Lately.
};

LampPlan plan_lamps(const FrameContext& frame, int atlas_side, const std::function<PastMaps(const Lamp&)>& past_of);

} // namespace gloam::render
