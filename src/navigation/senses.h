#pragma once

#include "navigation/crowd.h"

#include <optional>

namespace gloam::navigation {

/// What one agent sees and hears from where it is now.
class Senses {
public:
    Senses(detail::World& world, physics::Simulation& simulation, Crowd& crowd, EntityId id);

    /// What belongs to `target` does not hide the point.
    [[nodiscard]] bool sees(const glm::dvec3& point, std::optional<EntityId> target = {}) const;
    [[nodiscard]] bool sees(EntityId target) const;
    /// From 1 at the ear down to 0 or less, where it is not heard.
    [[nodiscard]] double hears(const NoiseEvent& noise, std::optional<EntityId> source) const;

private:
    using Hit = std::optional<physics::Found<gloam::Hit>>;

    [[nodiscard]] Hit cast(const glm::dvec3& from, const glm::dvec3& to, bool sees_dynamic) const;
    [[nodiscard]] bool belongs(const Hit& hit, std::optional<EntityId> owner) const;

    detail::World* world_;
    physics::Simulation* simulation_;
    Crowd* crowd_;
    EntityId id_;
    const Agent* agent_;
    glm::dvec3 eye_;
    glm::dvec3 front_;
};

} // namespace gloam::navigation
