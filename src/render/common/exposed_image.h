#pragma once

#include "render/common/exposed.h"
#include "render/common/frame_context.h"

namespace gloam::render {

inline ivec2 size_of(const graph::Image& image) {
    return {image.size.width, image.size.height};
}

/// Radiance on its way to the picture, once the frame's exposure is chosen.
struct ExposedImage {
    Radiance radiance;
    Exposure exposure;

    [[nodiscard]] ivec2 size() const { return size_of(radiance.image); }
    [[nodiscard]] ExposedReader read(graph::Graph& graph, graph::Pass& pass) const {
        return {.pre_exposure = radiance.pre_exposure.read(graph, pass),
                .exposure = exposure.read(graph, pass),
                .size = size(),
                .image = pass.read(radiance.image)};
    }

    /// A new image, for colours that this exposure has been applied to.
    [[nodiscard]] ExposedImage successor(graph::Graph& graph, std::string_view name, Size extent) const {
        return {{graph.image(name, {extent, gpu::Format::rgba16f}), exposure, brightest_exposed}, exposure};
    }
};

} // namespace gloam::render
