#pragma once

#include "physics/links.h"

#include <map>
#include <optional>

namespace gloam::physics {

/// Shows the actors and joints as entities below one root, which is named `physics outlines`.
class Outlines {
public:
    explicit Outlines(detail::World& world) : world_(&world) {}

    /// Where the entities are drawn.
    void update(const Actors& actors, const Links& links);
    void clear();

private:
    struct Outline {
        EntityId entity{};
        std::uint64_t version = 0;
    };

    [[nodiscard]] Material material(const glm::vec3& color);
    void place(Outline& outline, const Pose& pose);

    detail::World* world_;
    std::optional<EntityId> root_;
    std::map<ActorKey, Outline> actors_;
    std::map<EntityId, Outline> joints_;
    std::vector<Material> materials_;
};

} // namespace gloam::physics
