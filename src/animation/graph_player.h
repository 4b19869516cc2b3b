#pragma once

#include "animation/layer_player.h"

#include <string_view>
#include <vector>

namespace gloam::animation {

/// One entity's graph as it plays.
class GraphPlayer {
public:
    /// Throws `Error` for a value out of range or a name that refers to nothing. It changes nothing in the world.
    GraphPlayer(AnimationGraph graph, detail::World& world, const ClipPlayer& clips, ClipTables& tables,
                detail::EntityId figure);
    GraphPlayer(const GraphPlayer&) = delete;
    GraphPlayer& operator=(const GraphPlayer&) = delete;

    /// Works out the next pose. It only reads the world, so many can at once.
    void advance(double seconds, Mixer& mixer);
    /// These work out a pose with no step in time.
    void start();
    void rest();

    /// What that pose changes.
    [[nodiscard]] detail::BranchMove move() const { return {skeleton_.figure(), transforms_}; }
    void write_morph_weights() const { skeleton_.write_morph_weights(pose_); }

    [[nodiscard]] const AnimationGraph& graph() const { return graph_; }
    [[nodiscard]] Parameters& parameters() { return parameters_; }
    /// Throws `Error` if there is none such. Empty is the first.
    [[nodiscard]] LayerPlayer& layer(std::string_view name);
    [[nodiscard]] const std::vector<AnimationEvent>& events() const { return events_; }
    [[nodiscard]] RootMotion root_motion() const { return root_motion_; }

private:
    void pose(std::span<LayerPlayer> layers, Mixer& mixer);
    void travel();

    AnimationGraph graph_;
    Parameters parameters_;
    Skeleton skeleton_;
    std::vector<LayerPlayer> layers_;
    std::vector<glm::vec4> pose_;
    Transforms transforms_;
    std::vector<AnimationEvent> events_;
    RootMotion root_motion_;
};

} // namespace gloam::animation
