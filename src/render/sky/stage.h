#pragma once

// What the sky's own passes hand each other.

#include "render/common/frame_context.h"
#include "render/common/sky_images.h"
#include "render/sky/params.h"

namespace gloam::render {

/// Remembers what a kept image was made from.
class Recipe {
public:
    /// True if it must be made again.
    bool renew(const graph::Kept<graph::Image>& image, std::uint64_t ingredients);

private:
    std::uint64_t ingredients_ = 0;
};

/// The size of a dome. It has a row on the horizon.
constexpr Size dome_size(int columns, int rows) {
    return {columns + 1, rows + 1};
}

/// For each metre, at a density of 1.
inline constexpr float cumulus_extinction = 0.05F;

/// Roughly, the share of a sun's light that the clouds stop over a wide stretch of country. `height` is its y.
float mean_cloud_shade(const CloudSettings& clouds, float height);

Atmosphere describe_atmosphere(const FrameContext& frame);

/// The sky without its clouds.
struct SkyStage {
    graph::Image weights; ///< Of a sky of three colours.
    /// Passes wait for this though they do not need it. They are few threads that take long, so they would hold up the
    /// short steps of culling, but cost nothing beside the rasteriser.
    std::optional<graph::Buffer<Candidate>> cue{};
    struct Tables {
        graph::Image transmittance;
        graph::Image multiple;
    };
    std::optional<Tables> tables{};
    SkyImages clear{}; ///< All its domes are the sharp one.

    [[nodiscard]] ClearSky read(const FrameContext& frame, graph::Pass& pass) const;
};

} // namespace gloam::render
