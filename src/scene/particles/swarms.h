#pragma once

#include "scene/particles/swarm.h"
#include "scene/world.h"

#include <map>

namespace gloam::detail {

/// Follows a world's emitters as the clock advances, and keeps what the GPU needs to take the same steps later.
class Swarms {
public:
    explicit Swarms(double time);

    /// Also sets the emitters' lights. `wind` has reached `time`.
    void update(World& world, const Wind& wind, const WindSettings& wind_settings, double time);
    /// After `update`.
    void destroy_done(World& world);
    /// The entity's emitter has been removed, so that another starts afresh.
    void forget(World& world, EntityId id);

    /// Null until it has had an update.
    [[nodiscard]] std::shared_ptr<Swarm> find(EntityId id) const;
    /// How far the clock is past the last step.
    [[nodiscard]] double seconds_ahead() const;

private:
    [[nodiscard]] std::shared_ptr<Swarm> start(World& world, EntityId id, const Surroundings& surroundings) const;
    void add_surroundings(ParticleSpan& span, World& world, const Wind& wind, const WindSettings& wind_settings);

    double time_ = 0;
    std::int64_t step_ = 0;
    std::map<EntityId, std::shared_ptr<Swarm>> swarms_;
    std::map<EntityId, glm::dvec3> attractor_places_;
};

EmitterPose emitter_pose(World& world, EntityId id);

} // namespace gloam::detail
