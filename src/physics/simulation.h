#pragma once

#include "physics/links.h"
#include "physics/listeners.h"
#include "physics/motion.h"
#include "physics/outlines.h"
#include "scene/water/rings.h"

#include <gloam/settings.h>

#include <algorithm>
#include <functional>
#include <type_traits>

namespace gloam::physics {

/// A frame that the simulation has just caught up with.
struct Shown {
    double seconds = 0; ///< Since the last.
    double lead = 0;    ///< By how many seconds the last step ends later.
};

/// One scene's physics. It steps until it has reached or just passed the scene's time, and shows the entities as of
/// that time, so that they agree with what clips pose.
class Simulation {
public:
    /// What it needs of the scene while it steps.
    struct Host {
        std::function<void(double time)> set_time;
        /// Poses the entity's own clip; false if it plays none.
        std::function<bool(EntityId id, double time)> pose;
        detail::Rings* rings = nullptr;
        std::function<void()> begin_step;
        std::function<void(double seconds)> end_step;
    };

    /// It follows `settings`, which must outlive it.
    Simulation(detail::World& world, const PhysicsSettings& settings, Log& log, int threads, double time);

    template <class T>
    [[nodiscard]] const T* find(EntityId id) const {
        return components_.find<T>(id);
    }

    [[nodiscard]] const std::map<EntityId, Character>& characters() { return components_.all<Character>(); }

    /// Throws `Error`, and changes nothing, for a bad value or a machine that cannot simulate.
    template <class T>
    void set(EntityId id, const T& component) {
        if constexpr (std::is_same_v<T, Collider>) {
            Components::check(component);
        } else {
            components_.check(id, component);
        }
        load_backend();
        components_.all<T>().insert_or_assign(id, component);
        touch<T>(id);
    }

    template <class T>
    void remove(EntityId id) {
        if (components_.all<T>().erase(id) > 0) {
            touch<T>(id);
        }
    }

    /// Throws `Error`, and keeps the last ones, for a value out of range. Catching up with the scene does this too.
    void take_settings();
    [[nodiscard]] double step_seconds() const { return 1.0 / settings_.steps_per_second; }
    void reset();

    /// With the settings that were last taken. Throws `Error` if a callback calls it.
    void advance(double time, const Host& host);
    /// After `advance`, once the clips have been posed.
    void finish_frame();
    /// How far through the last step the entities are shown.
    [[nodiscard]] double share() const { return std::max(1 - (shown_.lead * settings_.steps_per_second), 0.0); }
    [[nodiscard]] bool is_stepping() const { return is_stepping_; }
    void refuse_while_stepping(std::string_view action) const;

    /// These catch up with the scene first. The backend is null until there has been an actor.
    Backend* backend();
    const Actor* actor(EntityId id);
    std::optional<JointHandle> joint(EntityId id);
    /// As of the last of those calls.
    [[nodiscard]] Actors& actors() { return actors_; }
    [[nodiscard]] Velocity& drive(EntityId id) { return motion_.drive(id); }

    Listeners<PhysicsStep> step_listeners;
    Listeners<Found<Contact>> contact_listeners;
    Listeners<Shown> frame_listeners;

private:
    template <class T>
    void touch(EntityId id) {
        actors_.touch(id, std::is_same_v<T, Body> || std::is_same_v<T, Character>);
        if constexpr (std::is_same_v<T, JointComponent>) {
            links_.touch(id);
        }
    }

    void sync();
    void sync_bodies();
    void step(std::uint64_t steps_left, const Host& host);
    void pose_kinematic(double time, const Host& host);
    void update_outlines();
    /// When the last step ends.
    [[nodiscard]] double clock() const;
    void restart_clock(double time);

    detail::World* world_;
    const PhysicsSettings* wanted_;
    PhysicsSettings settings_; ///< As they were last taken.
    Components components_;
    Actors actors_;
    Links links_{*world_, components_, actors_};
    Motion motion_{*world_, actors_};
    Outlines outlines_{*world_};

    double time_;  ///< The scene's.
    double epoch_; ///< Steps are counted from here, so that no error adds up.
    std::uint64_t steps_since_ = 0;
    std::uint64_t steps_ = 0;
    Shown shown_;
    bool is_stepping_ = false;
};

} // namespace gloam::physics
