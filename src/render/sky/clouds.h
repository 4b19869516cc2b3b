#pragma once

#include "render/sky/stage.h"

namespace gloam::render {

/// The noise that clouds are made from.
struct CloudNoise {
    graph::Image weather;
    graph::Image billows;

    [[nodiscard]] CloudLayer read(const FrameContext& frame, graph::Pass& pass) const;
};

/// The clouds in the picture.
struct CloudView {
    graph::Image color;
    graph::Image reach;
    int scale = 1; ///< Pixels across a texel.
};

struct CloudImages {
    CloudNoise noise;
    graph::Image dome; ///< The whole sky.
    bool has_dome_changed = false;
    std::optional<CloudView> view{}; ///< A parallel view has none.
    std::vector<std::pair<CloudShadow, graph::Image>> shadows{};
};

/// Marches the clouds for the picture, for the sky's light and for their shadows.
class Clouds {
public:
    CloudImages update(const FrameContext& frame, const SkyStage& stage, const graph::Image& depth);
    void forget() { past_.reset(); }

private:
    /// What the dome last showed.
    struct Past {
        std::uint64_t style = 0;
        std::uint64_t state = 0;
        glm::dvec3 place{0}; ///< Of the eye among the clouds.
        std::vector<Sun> lights{};
        int frames = 0;        ///< That it holds.
        int steady_frames = 0; ///< Of those, since anything changed.
    };

    CloudNoise update_noise(const FrameContext& frame);
    void add_shadows(const FrameContext& frame, CloudImages& images, graph::Pass& pass);
    /// The share of the dome that this frame should replace.
    float dome_renewal(const FrameContext& frame, const graph::Kept<graph::Image>& dome);

    Recipe weather_;
    std::vector<Recipe> shadows_;
    std::optional<Past> past_;
};

} // namespace gloam::render
