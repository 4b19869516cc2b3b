#pragma once

#include "render/common/lighting.h"

#include <cstdint>
#include <functional>
#include <map>

namespace gloam::render {

/// Keeps the pictures of a scene's reflection probes.
class ReflectionProbes {
public:
    /// Draws a view with no exposure. It is given the world's light, and fills in the parts that depend on the view.
    using Draw = std::function<graph::Image(const FrameContext&, Lighting&)>;

    /// Takes the pictures that are due, and adds the probes nearest to the camera to `lighting`.
    void update(const FrameContext& frame, Lighting& lighting, const Draw& draw);
    void forget() { taken_.clear(); }

private:
    /// Where each entity's probe last took a picture.
    std::map<std::uint64_t, glm::dvec3> taken_;
    uint turn_ = 0; ///< Among the faces of the live ones.
};

} // namespace gloam::render
