#pragma once

#include "render/common/frame_context.h"

#include <optional>

namespace gloam::render {

/// From 0 to 1: how far a dim scene looks as it does to the eye.
float night_strength(const Settings& settings);

/// A frame's exposure: set by hand, or measured from the picture.
class ExposureMeter {
public:
    explicit ExposureMeter(const FrameContext& frame);

    /// What the exposure will roughly be, if anything is known of it before the frame is lit.
    [[nodiscard]] std::optional<Exposure> expected() const;
    [[nodiscard]] Exposure measure(const Radiance& radiance) const;

private:
    const FrameContext* frame_;
    bool has_past_ = false;
    std::optional<graph::History<graph::Buffer<float>>> history_;
};

} // namespace gloam::render
