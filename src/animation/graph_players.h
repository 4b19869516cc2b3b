#pragma once

#include "animation/clip_player.h"

#include <map>
#include <memory>

namespace gloam::animation {

class ClipTables;
class GraphPlayer;

/// The graphs of a world's entities.
class GraphPlayers {
public:
    GraphPlayers(detail::World& world, ClipPlayer& clips);
    ~GraphPlayers();
    GraphPlayers(const GraphPlayers&) = delete;
    GraphPlayers& operator=(const GraphPlayers&) = delete;

    /// Poses the entity at once. Throws `Error`, and changes nothing, for a bad graph.
    void set(detail::EntityId id, const AnimationGraph& graph);
    void remove(detail::EntityId id);
    /// Null if it has no graph.
    [[nodiscard]] GraphPlayer* find(detail::EntityId id) const;

    /// Advances and poses them all, and forgets the entities that are gone.
    void update(double seconds, Jobs& jobs);

private:
    detail::World* world_;
    ClipPlayer* clips_;
    std::unique_ptr<ClipTables> tables_;
    std::map<detail::EntityId, std::unique_ptr<GraphPlayer>> players_;
};

} // namespace gloam::animation
