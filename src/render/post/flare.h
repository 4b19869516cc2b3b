#pragma once

#include "render/common/exposed_image.h"
#include "render/post/params.h"

#include <optional>

namespace gloam::render {

struct Flare {
    graph::Buffer<vec4> glare;
    vec2 sun;

    [[nodiscard]] FlareRecord read(graph::Pass& pass) const {
        return {.glare = pass.read(glare), .sun = sun, .is_on = 1};
    }
};

/// Of the brightest sun in the view, if there is one, by how much of its light the picture shows.
std::optional<Flare> measure_flare(const FrameContext& frame, const ExposedImage& picture, const graph::Image& depth);

} // namespace gloam::render
