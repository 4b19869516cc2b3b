#pragma once

#include "api/viewport.h"

#include <gloam/gloam.h>

namespace gloam::test {

/// Draws real-time frames as a `Renderer` does, but reaches the half floats that the picture is made from.
class Frames {
public:
    Frames(const Engine& engine, Size size);

    void draw(const Scene& scene, const Camera& camera);
    /// Of the last frame, times its exposure.
    [[nodiscard]] std::vector<glm::vec3> radiance() const;
    [[nodiscard]] std::vector<glm::u8vec4> picture() const;
    /// Fills the last frame's half-float images that have the picture's size, and returns how many there are.
    int spoil(float value);

private:
    gpu::Device* device_;
    detail::Viewport viewport_;
    Size size_;
    render::FrameImages last_;
    std::vector<std::shared_ptr<gpu::Image>> images_;
};

} // namespace gloam::test
