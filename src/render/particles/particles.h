#pragma once

#include "render/common/lighting.h"

#include <optional>

namespace gloam::render {

/// Small additive particles, summed apart from the picture so that TAA need not see them.
struct Sparks {
    graph::Buffer<uint> sums;
    Size size;
    float nits_per_unit = 1;
};

struct DrawnParticles {
    /// Its first channel is the share of each pixel that no motion vector describes.
    std::optional<graph::Image> restlessness{};
    std::optional<Sparks> sparks{};

    /// `behind` is left as it is.
    [[nodiscard]] Radiance with_sparks(const FrameContext& frame, const Radiance& behind) const;
};

/// Blends the scene's particles, all but the sparks, into `radiance`.
DrawnParticles draw_particles(const FrameContext& frame, const Lighting& lighting, const Radiance& radiance);

} // namespace gloam::render
