#include "physics/simulation.h"

#include "physics/floating.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::physics {
namespace {

/// A frame that ends within this share of a step from a step's end, ends with it.
constexpr double rounding = 1e-6;
constexpr double most_steps = 1e7;

} // namespace

Simulation::Simulation(detail::World& world, const PhysicsSettings& settings, Log& log, int threads, double time)
    : world_(&world), wanted_(&settings), actors_(world, components_, log, threads), time_(time), epoch_(time) {}

void Simulation::take_settings() {
    if (*wanted_ == settings_) {
        return;
    }
    check_group("physics", *wanted_);
    if (wanted_->steps_per_second != settings_.steps_per_second) {
        restart_clock(clock());
    }
    if (settings_.paused && !wanted_->paused) {
        sync_bodies();
    }
    settings_ = *wanted_;
    actors_.is_paused = settings_.paused;
}

void Simulation::reset() {
    refuse_while_stepping("reset");
    links_.reset();
    actors_.reset();
    motion_.reset();
    restart_clock(time_);
    steps_ = 0;
}

void Simulation::advance(double time, const Host& host) {
    shown_.seconds = time - std::exchange(time_, time);
    if (settings_.paused) {
        epoch_ += shown_.seconds;
        return;
    }
    const auto steps_left = [&] { return std::ceil(((time - clock()) * settings_.steps_per_second) - rounding); };
    if (steps_left() > most_steps) {
        restart_clock(time);
        throw Error(fmt::format("seconds: {} is more than physics can step through at once", shown_.seconds));
    }
    is_stepping_ = true;
    try {
        while (steps_left() > 0 && !settings_.paused) {
            step(static_cast<std::uint64_t>(steps_left()), host);
            take_settings();
        }
    } catch (...) {
        is_stepping_ = false;
        host.set_time(time);
        throw;
    }
    is_stepping_ = false;
    host.set_time(time);
    if (steps_left() > 0) {
        restart_clock(time); // A callback has paused it.
    }
    const double lead = (clock() - time) * settings_.steps_per_second;
    shown_.lead = lead > rounding ? clock() - time : 0;
    sync();
    motion_.show(share());
}

void Simulation::finish_frame() {
    frame_listeners.call(shown_);
    update_outlines();
}

void Simulation::refuse_while_stepping(std::string_view action) const {
    if (is_stepping_) {
        throw Error(fmt::format("a step or contact callback cannot call {}", action));
    }
}

Backend* Simulation::backend() {
    sync();
    return actors_.backend();
}

const Actor* Simulation::actor(EntityId id) {
    sync();
    const Actor* body = actors_.find({id});
    return body != nullptr ? body : actors_.find({id, true});
}

std::optional<JointHandle> Simulation::joint(EntityId id) {
    sync();
    const auto found = links_.all().find(id);
    return found != links_.all().end() ? found->second.handle : std::nullopt;
}

void Simulation::sync() {
    take_settings();
    sync_bodies();
}

void Simulation::sync_bodies() {
    actors_.sync();
    links_.sync();
    if (actors_.backend() != nullptr) {
        actors_.backend()->set_gravity(settings_.gravity);
    }
}

void Simulation::step(std::uint64_t steps_left, const Host& host) {
    const double seconds = step_seconds();
    // Callbacks see the entities, and the clock, as the simulation has them.
    sync();
    motion_.show(1);
    host.begin_step();
    motion_.begin_step();
    ++steps_since_;
    host.set_time(clock());
    pose_kinematic(clock(), host);
    const PhysicsStep now{seconds, steps_++};
    step_listeners.call(now);

    Backend* const bodies = backend();
    if (bodies == nullptr) {
        return;
    }
    motion_.lead(seconds, steps_left);
    float_bodies(*world_, actors_, *host.rings, clock(), now);
    const StepResult result = bodies->step(static_cast<float>(seconds));
    if (result.overflowed) {
        actors_.warn_once("physics has room for 65,536 contacts; some bodies pass through each other");
    }
    motion_.follow(result.movements);
    sync();
    for (const Found<Contact>& contact : bodies->take_contacts()) {
        contact_listeners.call(contact);
    }
    host.end_step(seconds);
}

void Simulation::pose_kinematic(double time, const Host& host) {
    std::map<EntityId, bool> plays;
    for (const EntityId id : actors_.kinematic()) {
        for (std::optional above = id; above; above = world_->parent(*above)) {
            const auto [entry, is_new] = plays.try_emplace(*above);
            entry->second = is_new ? host.pose(*above, time) : entry->second;
            if (entry->second) {
                motion_.note_posed(id);
            }
        }
    }
}

void Simulation::update_outlines() {
    if (settings_.outlines) {
        sync();
        outlines_.update(actors_, links_);
    } else {
        outlines_.clear();
    }
}

double Simulation::clock() const {
    return epoch_ + (static_cast<double>(steps_since_) / settings_.steps_per_second);
}

void Simulation::restart_clock(double time) {
    epoch_ = time;
    steps_since_ = 0;
}

} // namespace gloam::physics
