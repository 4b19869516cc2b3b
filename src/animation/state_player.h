#pragma once

#include "animation/blend_space.h"
#include "animation/mixer.h"
#include "animation/parameters.h"

#include <gloam/animator.h>

#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace gloam::animation {

/// A state with its names looked up.
struct BoundState {
    /// Throws `Error` for a value out of range or a name that refers to nothing.
    BoundState(AnimationState state, Skeleton& skeleton, const Parameters& parameters,
               std::span<const ClipEvent> events);

    struct Event {
        std::string name;
        double phase;
    };
    struct Member {
        std::shared_ptr<const BoundClip> clip{};
        double seconds = 0; ///< That it takes at its own pace; 0 for a pose.
        bool is_synced = false;
        glm::dvec2 stride{0}; ///< With `direction_speed`, how far it goes in that time.
        std::vector<Event> events{};
    };

    AnimationState settings;
    BlendSpace space;
    std::vector<Member> members;
    std::optional<std::size_t> x;
    std::optional<std::size_t> y;
};

/// One visit to a state: its point, weights and phase.
class StatePlayer {
public:
    StatePlayer(std::shared_ptr<const BoundState> state, const Parameters& parameters);

    void advance(double seconds, const Parameters& parameters);
    void mix(Mixer& mixer, float weight) const;
    /// These are of the last `advance`.
    [[nodiscard]] Stride travel() const;
    void list_events(const std::string& layer, float weight, std::vector<AnimationEvent>& events) const;

    [[nodiscard]] const std::shared_ptr<const BoundState>& state() const { return state_; }
    [[nodiscard]] double phase() const { return now_.phase; }
    [[nodiscard]] BlendView view() const;

private:
    struct Moment {
        double phase = 0;
        double age = 0; ///< Seconds, times the state's rate.
    };

    void move_point(const Parameters& parameters, double share);
    /// Of the shared phase, at the state's rate of 1. It is 0 if there is only a pose.
    [[nodiscard]] double cycle_seconds() const;
    void choose_leader();
    [[nodiscard]] double phase_of(std::size_t member, const Moment& moment) const;
    /// Where in its clip a member is, counted in loops.
    [[nodiscard]] double place_of(std::size_t member, const Moment& moment) const;

    std::shared_ptr<const BoundState> state_;
    std::vector<float> weights_;
    glm::dvec2 smoothed_{0}; ///< With `direction_speed`, a velocity, which turns about by way of standing still.
    glm::vec2 point_{0};
    /// Clips in one phase take each step together, so one speaks for them all.
    std::optional<std::size_t> leader_;
    Moment before_;
    Moment now_;
};

} // namespace gloam::animation
