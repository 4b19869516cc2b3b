#pragma once

#include "render/common/frame_context.h"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gloam::render {

/// Unset if each input is the output of exactly one pass; otherwise the file and the cause.
std::optional<std::string> find_fault_in_passes(std::span<const FrameExtension> extensions);

/// Adds users' passes to a frame, and joins their inputs to each other's outputs.
class UserPasses {
public:
    /// They must have no fault.
    explicit UserPasses(const FrameContext& frame);

    /// If so, the frame needs a G-buffer.
    [[nodiscard]] bool any() const { return !passes_.empty(); }
    void run_on_radiance(const std::optional<GBuffer>& gbuffer, Radiance& radiance);
    void run_on_picture(const std::optional<GBuffer>& gbuffer, graph::Image& picture);

private:
    struct Output {
        graph::History<graph::Image> images;
        bool is_written = false;
    };

    void run(detail::PassStage stage, const std::optional<GBuffer>& gbuffer, Radiance& color);
    SampledImage read(std::string_view input, graph::Pass& pass) const;

    const FrameContext* frame_;
    std::vector<const FrameExtension*> passes_;
    std::map<std::string_view, Output> outputs_;
};

} // namespace gloam::render
