#pragma once

// A sky that the GPU makes: an atmosphere, clouds, or both. It lights the scene as a panorama would, from domes that
// are blurred whenever it changes.

#include "render/common/lighting.h"
#include "render/sky/atmosphere.h"
#include "render/sky/clouds.h"

namespace gloam::render {

/// What `draw_sky` needs.
struct SkyView {
    SkyStage stage;
    graph::Image depth;
    std::optional<CloudImages> clouds{};
};

class LiveSky {
public:
    /// Adds the sky's light to `lighting`. Returns nothing if there is neither atmosphere nor cloud.
    std::optional<SkyView> update(const FrameContext& frame, Lighting& lighting);
    void forget() { clouds_.forget(); }

private:
    AtmosphereImages atmosphere_;
    Clouds clouds_;
};

/// Puts the sky behind the opaque surfaces, and the air in front of them.
void draw_sky(const FrameContext& frame, const SkyView& sky, const Radiance& radiance);

} // namespace gloam::render
