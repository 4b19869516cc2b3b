#pragma once

#include <gloam/entity.h>

#include <map>

namespace gloam::script {

/// Shows what scripts keep moving between its last two places, as physics does for bodies. Steps never see that.
class Glides {
public:
    void begin_step(double seconds);
    /// Before a script changes its transform.
    void note(const Entity& entity);
    /// That share of the way through the last step.
    void show(double share);
    /// Puts all back as the last step left it.
    void hide();

private:
    struct Glide {
        Entity entity;
        Entity parent;
        Transform from;
        bool is_steady; ///< It moved in the step before too, and so has not just been put somewhere.
        Transform to{}; ///< While it is shown.
        Transform shown{};
        bool is_shown = false;
    };

    // By their entities' IDs.
    std::map<std::uint64_t, Glide> now_;
    std::map<std::uint64_t, Glide> before_;
    double seconds_ = 0;
};

} // namespace gloam::script
