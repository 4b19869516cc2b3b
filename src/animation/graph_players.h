#pragma once

#include "animation/clip_player.h"

#include <functional>
#include <memory>
#include <optional>

namespace gloam {
struct Movement;
} // namespace gloam

namespace gloam::animation {

class ClipTables;
class GraphPlayer;
class Mixer;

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

    /// Advances and poses them all. Those that take steps are only shown, `share` of the way through the last.
    void update(double seconds, double share, Jobs& jobs);
    /// The two halves of that.
    void show_steps(double share, Jobs& jobs);
    void advance_others(double seconds, Jobs& jobs);

    /// Poses those that take steps as their last step left them.
    void begin_step(Jobs& jobs);
    /// Those of characters move in the steps of physics, so that the frame rate cannot change them. `movement_of`
    /// gives nothing for any other.
    void step(double seconds, const std::function<std::optional<Movement>(detail::EntityId)>& movement_of, Jobs& jobs);

private:
    using Entry = std::pair<detail::EntityId, std::unique_ptr<GraphPlayer>>;

    /// Forgets the entities that are gone.
    std::vector<GraphPlayer*> all(bool only_stepping);
    void pose(std::span<GraphPlayer* const> players, Jobs& jobs, const std::function<void(GraphPlayer&, Mixer&)>& work);

    detail::World* world_;
    ClipPlayer* clips_;
    std::unique_ptr<ClipTables> tables_;
    std::vector<Entry> players_; ///< In the order of their IDs.
    double share_ = 1;           ///< Of the last step, as posed now.
};

} // namespace gloam::animation
