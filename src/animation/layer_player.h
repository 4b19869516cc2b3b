#pragma once

#include "animation/state_player.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gloam::animation {

/// Runs one layer's state machine, and the cross-fades between its states. The arguments must outlive it.
class LayerPlayer {
public:
    /// Throws `Error` for a value out of range or a name that refers to nothing.
    LayerPlayer(const AnimationLayer& layer, Skeleton& skeleton, const Parameters& parameters,
                std::span<const ClipEvent> events);

    /// These throw `Error`, and change nothing, for a bad name or value.
    void play(const std::string& name, const CrossFade& how);
    void stop(float fade);
    void set_weight(float weight, float fade);

    /// Takes one transition at most, and then moves on in time.
    void advance(double seconds, std::vector<AnimationEvent>& events);
    void cover(std::span<glm::vec4> pose, Mixer& mixer);
    /// Of the last `advance`.
    [[nodiscard]] Stride travel() const;

    [[nodiscard]] float weight() const { return weight_; }
    [[nodiscard]] const StatePlayer& current() const { return visits_.back().player; }

private:
    using State = std::shared_ptr<const BoundState>;

    struct Way {
        const AnimationTransition* settings = nullptr;
        State from{}; ///< Null for any.
        State to{};
        std::vector<std::size_t> parameters{}; ///< Of its conditions.
    };
    /// It fades in over all those before it, so an interrupted fade makes no jump.
    struct Visit {
        StatePlayer player;
        float fade = 0;
        State resumes{}; ///< After its end.
        double age = 0;
        float weight = 1;
    };

    [[nodiscard]] State state_named(const std::string& name) const;
    [[nodiscard]] bool is_open(const Way& way) const;
    void enter(State state, float fade, State resumes = {});
    void weigh_visits();
    void extend_mask();

    const AnimationLayer* settings_;
    Skeleton* skeleton_;
    const Parameters* parameters_;
    std::span<const ClipEvent> events_;
    std::vector<State> states_;
    std::vector<Way> ways_;
    std::vector<Visit> visits_;
    std::map<detail::EntityId, float> masked_bones_;
    std::vector<float> mask_; ///< For each slot.
    float weight_;
    float wanted_weight_;
    double weight_seconds_ = 0; ///< Until it gets there.
};

} // namespace gloam::animation
