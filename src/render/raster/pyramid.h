#pragma once

#include "render/common/frame_context.h"
#include "render/raster/params.h"

#include <array>
#include <optional>
#include <vector>

namespace gloam::render {

/// Where the rasterisers have drawn the camera's view.
struct Drawn {
    struct Attachments {
        graph::Image depth;
        graph::Image ids;
    };

    Size size;
    std::optional<graph::Buffer<uint64_t>> depths_and_ids{};
    /// The hardware has images for each round, as it could not break ties with an earlier one by ID.
    std::vector<Attachments> rounds{};

    [[nodiscard]] DrawnReader read(graph::Pass& pass) const;
};

/// The farthest depth in square cells of a picture, at several sizes.
class Pyramid {
public:
    /// It holds the last frame's depths, if `has_past`, until `build`.
    explicit Pyramid(const FrameContext& frame);

    [[nodiscard]] bool has_past() const { return !cells_.is_new; }
    void build(const Drawn& drawn) const;
    /// `to_clip` is that of the view that it was built from.
    [[nodiscard]] DepthPyramid read(graph::Pass& pass, const glm::dmat4& to_clip) const;

private:
    const FrameContext* frame_;
    std::array<uint, pyramid_levels> firsts_{};
    graph::Kept<graph::Buffer<float>> cells_;
};

} // namespace gloam::render
