#pragma once

#include "scene/world.h"

#include <map>
#include <memory>
#include <unordered_set>
#include <vector>

namespace gloam::detail {

struct SceneState;

/// Keeps the copies of a scene's `Scatter`s in step with their rules and their ground. They are children of the
/// terrain.
class Scatterer {
public:
    /// Throws `Error`, and changes nothing, for a component that could not be strewn.
    void set(const std::shared_ptr<SceneState>& scene, EntityId id, const Scatter& scatter);
    /// Costs in proportion to the area that has changed.
    void update(const std::shared_ptr<SceneState>& scene);

    [[nodiscard]] std::vector<EntityId> copies_of(const World& world, EntityId id) const;
    [[nodiscard]] bool is_copy(EntityId id) const { return copies_.contains(id); }
    /// Whether it is a copy or below one.
    [[nodiscard]] bool has_made(const World& world, EntityId id) const;

private:
    struct Stand;

    void clear(World& world, Stand& stand);
    void remove(World& world, EntityId copy);
    void replant(const std::shared_ptr<SceneState>& scene, const Scatter& scatter, Stand& stand, glm::vec2 low,
                 glm::vec2 high);

    std::map<EntityId, std::shared_ptr<Stand>> stands_;
    std::unordered_set<EntityId> copies_;
};

} // namespace gloam::detail
