#pragma once

#include "animation/layer_player.h"

#include <string_view>
#include <vector>

namespace gloam::animation {

/// What a stretch of time has brought.
struct Outcome {
    std::vector<AnimationEvent> events;
    RootMotion root_motion;
};

/// One entity's graph as it plays.
class GraphPlayer {
public:
    /// Throws `Error` for a value out of range or a name that refers to nothing. It changes nothing in the world.
    GraphPlayer(AnimationGraph graph, detail::World& world, const ClipPlayer& clips, ClipTables& tables,
                detail::EntityId figure);
    GraphPlayer(const GraphPlayer&) = delete;
    GraphPlayer& operator=(const GraphPlayer&) = delete;

    // These three work out the next pose. They only read the world, so many can at once.

    /// Ends a frame. One that takes steps shows `share` of the way through its last, and any other moves on in time.
    void update(double seconds, double share, Mixer& mixer);
    void step(double seconds, Mixer& mixer);
    void show_step(double share);

    /// These work out a pose with no step in time.
    void start();
    void rest();

    /// What that pose changes.
    [[nodiscard]] detail::BranchMove move() const { return {skeleton_.figure(), transforms_}; }
    [[nodiscard]] bool has_morphs() const { return skeleton_.has_morphs(); }
    void write_morph_weights() const { skeleton_.write_morph_weights(pose_); }

    [[nodiscard]] const AnimationGraph& graph() const { return graph_; }
    [[nodiscard]] Parameters& parameters() { return parameters_; }
    /// Throws `Error` if there is none such. Empty is the first.
    [[nodiscard]] LayerPlayer& layer(std::string_view name);
    [[nodiscard]] const Outcome& last_update() const { return last_update_; }
    [[nodiscard]] const Outcome& last_step() const { return last_step_; }

    [[nodiscard]] bool takes_steps() const { return takes_steps_; }
    void stop_steps() { takes_steps_ = false; }

private:
    void advance(double seconds, Mixer& mixer);
    void pose(std::span<LayerPlayer> layers, Mixer& mixer);
    void travel();

    AnimationGraph graph_;
    Parameters parameters_;
    Skeleton skeleton_;
    std::vector<LayerPlayer> layers_;
    std::vector<glm::vec4> pose_;
    Transforms transforms_;
    bool takes_steps_ = false;
    std::vector<glm::vec4> step_start_;
    std::vector<glm::vec4> step_end_;
    Outcome last_step_;
    Outcome this_update_;
    Outcome last_update_;
};

} // namespace gloam::animation
