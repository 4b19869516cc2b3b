#pragma once

// What a figure's feet do in a clip. The world is left as it is.

#include "animation/clip_player.h"

#include <gloam/animation_graph.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace gloam::animation {

/// In lower case. `RunningStrafe_L2` is `running`, `strafe` and `l`.
std::vector<std::string> words_of(std::string_view name);

/// The highest bone of each foot.
std::vector<detail::EntityId> find_feet(const detail::World& world, detail::EntityId figure);

struct Gait {
    BlendClip place{};
    std::array<float, 2> footfalls{}; ///< Seconds.
};

class GaitMeter {
public:
    /// Throws `Error` if the figure has no foot or ankle on each side.
    GaitMeter(detail::World& world, const ClipPlayer& clips, detail::EntityId figure);

    [[nodiscard]] Gait measure(const std::string& clip) const;
    /// The name of the highest bone that the clip carries off over the ground; empty if it plays in place.
    [[nodiscard]] std::string traveller(const std::string& clip) const;
    /// The part of a jump that is spent crouching, before the hips start to rise.
    [[nodiscard]] float wind_up(const std::string& clip) const;

private:
    using Chain = std::vector<detail::EntityId>; ///< From below the figure, down to a bone.

    [[nodiscard]] Chain chain_to(detail::EntityId bone) const;
    /// Where the chain's end is in the figure's space, evenly from the clip's start to its end.
    [[nodiscard]] std::vector<glm::dvec3> trace(std::span<const detail::EntityId> chain, const std::string& clip) const;

    const detail::World* world_;
    const ClipPlayer* clips_;
    detail::EntityId figure_;
    double scale_;
    std::array<Chain, 2> legs_; ///< Left, then right.
    Chain hips_;
};

} // namespace gloam::animation
