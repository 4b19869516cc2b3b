#pragma once

#include <gloam/physics.h>
#include <gloam/player.h>

#include <glm/ext/quaternion_double.hpp>

#include <optional>

namespace gloam::detail {

/// In degrees: rightward from -Z, and upward from level.
using Angles = glm::dvec2;

/// What a camera follows, as it is drawn.
struct Subject {
    Entity entity;
    Character character;
    glm::dvec3 feet;
    bool grounded;
};

/// A player's view. Its eye is always carried out from the middle of the capsule by casts, so no wall is ever between.
class FollowCamera {
public:
    /// A cut does not ease from the last view.
    void cut() { last_feet_.reset(); }
    void update(const Physics& physics, const Subject& subject, const PlayerSettings& settings, const Angles& angles,
                double seconds);

    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// From the view's space to the world's.
    [[nodiscard]] glm::dquat rotation() const;
    /// How far from a first-person eye nothing solid can be.
    [[nodiscard]] double clearance() const { return clearance_; }

private:
    void ease(const Subject& subject, const PlayerSettings& settings, const Angles& angles, double seconds);

    Camera camera_;
    std::optional<glm::dvec3> last_feet_;
    Angles angles_{0};
    double height_lag_ = 0;
    double distance_ = 0;
    double clearance_ = 0;
};

/// From a view's space, which looks along -Z, to the world's.
glm::dquat rotation_for(const Angles& angles);

} // namespace gloam::detail
