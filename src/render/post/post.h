#pragma once

// From radiance to the finished picture.

#include "render/common/frame_context.h"

#include <optional>

namespace gloam::render {

/// The mean of this frame and the `frames_so_far` before it, none of them pre-exposed.
Radiance average_frames(const FrameContext& frame, const Radiance& radiance, int frames_so_far);

/// A frame's exposure: set by hand, or measured from the picture.
class ExposureMeter {
public:
    explicit ExposureMeter(const FrameContext& frame);

    /// What the exposure will roughly be, if anything is known of it before the frame is lit.
    [[nodiscard]] std::optional<Exposure> expected() const;
    [[nodiscard]] Exposure measure(const Radiance& radiance) const;

private:
    const FrameContext* frame_;
    std::optional<double> seconds_; ///< Since a frame whose exposure this one follows from.
    std::optional<graph::History<graph::Buffer<float>>> history_;
};

void tone_map(const FrameContext& frame, const Radiance& radiance, const Exposure& exposure,
              const graph::Image& picture);

} // namespace gloam::render
