#pragma once

#include "render/common/frame_context.h"
#include "render/gi/bake.h"
#include "render/gi/solver.h"
#include "render/post/lut.h"
#include "render/probes/probes.h"
#include "render/raster/capacity.h"
#include "render/shadows/lamps.h"
#include "render/sky/live_sky.h"

#include <array>
#include <optional>

namespace gloam::render {

/// One of the frames that are averaged into a still.
struct StillFrame {
    int index = 0;
    int count = 1;
    const BakeBlock* bake = nullptr; ///< Probes to trace as well.
    bool is_measurement = false;     ///< Its luminance is what is wanted, and no lens may touch that.

    /// Where it samples each pixel, from the centre. A still's samples are even and centred.
    [[nodiscard]] glm::dvec2 jitter() const;
};

/// What a stream of frames carries from one to the next, on the CPU.
struct FrameMemory {
    RasterMemory view;
    RasterMemory shadows;
    RasterMemory lamps;
    RasterMemory see_through;
    RasterMemory voxels;
    RasterMemory probe_views;
    RasterMemory probe_shadows;
    ReflectionProbes probes;
    LampAtlas lamp_atlas;
    GiSolver gi;
    LiveSky sky;
    LoadedLut lut;

    [[nodiscard]] std::array<RasterMemory*, 7> all() {
        return {&view, &shadows, &lamps, &see_through, &voxels, &probe_views, &probe_shadows};
    }
    /// Drops all that it keeps of a scene.
    void forget() {
        lamp_atlas.forget();
        gi.forget();
        probes.forget();
        sky.forget();
    }
};

struct FrameImages {
    graph::Image picture;   ///< 8-bit and sRGB-encoded.
    graph::Image luminance; ///< For a still, in cd/m2.
    graph::Image depth;
};

/// How a frame samples its picture.
struct Sampling {
    Size size;
    AntiAliasing anti_aliasing = AntiAliasing::none;
    glm::dvec2 jitter{0};
};

/// `number` counts the frames of a stream.
Sampling plan_sampling(const Settings& settings, Size picture, const std::optional<StillFrame>& still, uint number);

/// Adds a frame's passes.
FrameImages add_frame(const FrameContext& frame, FrameMemory& memory, const std::optional<StillFrame>& still);

} // namespace gloam::render
