#include "navigation/crowd.h"

#include "navigation/search.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace gloam::navigation {
namespace {

constexpr Character default_character{};
/// Those that no agent uses are dropped when there are more.
constexpr std::size_t most_surfaces = 8;

} // namespace

Crowd::Crowd(detail::World& world, const NavigationSettings& settings, physics::Simulation& simulation, Jobs& jobs)
    : world_(&world), simulation_(&simulation), jobs_(&jobs), wanted_(&settings),
      stepping_(simulation.step_listeners.add([this](const PhysicsStep& next) { step(next); })) {}

const NavigationSettings& Crowd::settings() {
    if (*wanted_ != settings_) {
        check_group("navigation", *wanted_);
        settings_ = *wanted_;
        last_used_ = {};
    }
    return settings_;
}

void Crowd::set(EntityId id, const Agent& agent) {
    check_fields(agent);
    const auto [entry, is_new] = members_.try_emplace(id);
    entry->second.agent = agent;
    if (is_new) {
        touch_branch(id);
    }
}

void Crowd::remove(EntityId id) {
    const auto old = members_.extract(id);
    if (!old) {
        return;
    }
    touch_branch(id);
    const physics::Actor* actor = old.mapped().is_steered ? simulation_->actor(id) : nullptr;
    if (actor != nullptr && actor->is_character) {
        simulation_->backend()->steer(actor->handle, {});
    }
}

Member* Crowd::find(EntityId id) {
    const auto found = members_.find(id);
    return found != members_.end() ? &found->second : nullptr;
}

void Crowd::send(EntityId id, const glm::dvec3& goal, bool is_new) {
    Member& member = members_.at(id);
    double within = member.within;
    // It cannot get closer than touching.
    if (const std::optional other = member.followed;
        other && (simulation_->find<Character>(*other) != nullptr || members_.contains(*other))) {
        within = std::max(within, character_of(id).radius + character_of(*other).radius + 0.2);
    }
    member.traveller.aim(goal, within, is_new);
}

Surface& Crowd::surface(const Character& walker) {
    Surface& found = *shared_surface(walker);
    refresh(false);
    return found;
}

std::optional<Spot> Crowd::find_start(Surface& surface, const glm::dvec3& position, std::optional<EntityId> walker) {
    const Profile& profile = surface.profile();
    const std::optional<Spot> nearest = surface.nearest(position, snapping_reach(profile));
    if (!nearest || glm::distance(nearest->at, surface.in_cells(position)) * profile.cell < profile.radius) {
        return nearest;
    }
    const physics::Filter filter{{.ignored_layers = static_cast<int>(profile.ignored_layers), .characters = false},
                                 walker};
    const glm::dvec3 waist(0, profile.height / 2, 0);
    const std::optional<Spot> clear = surface.nearest(position, snapping_reach(profile), [&](const glm::dvec3& place) {
        return !simulation_->actors().backend()->cast(nullptr, {position + waist}, place + waist, filter);
    });
    return clear ? clear : nearest;
}

const Character& Crowd::character_of(EntityId id) const {
    const auto* own = simulation_->find<Character>(id);
    return own != nullptr ? *own : default_character;
}

void Crowd::refresh(bool follows_motion) {
    if (!solids_) {
        return;
    }
    for (const Bounds& box : solids_->refresh(follows_motion)) {
        for (const std::shared_ptr<Surface>& each : surfaces_ | std::views::values) {
            each->invalidate(box);
        }
    }
}

const std::shared_ptr<Surface>& Crowd::shared_surface(const Character& walker) {
    const NavigationSettings& current = settings();
    if (last_used_.second && last_used_.first == walker) {
        return last_used_.second;
    }
    if (!solids_) {
        solids_.emplace(*world_, *simulation_, [this](std::optional<EntityId> id) {
            while (id && !members_.contains(*id)) {
                id = world_->parent(*id);
            }
            return id.has_value();
        });
        refresh(false);
    }
    const Profile profile(walker, current);
    if (!surfaces_.contains(profile)) {
        if (surfaces_.size() >= most_surfaces) {
            std::erase_if(surfaces_, [](const auto& entry) { return entry.second.use_count() == 1; });
        }
        surfaces_.emplace(profile, std::make_shared<Surface>(profile, *solids_, *jobs_));
    }
    last_used_ = {walker, surfaces_.at(profile)};
    return last_used_.second;
}

/// An agent's own colliders are no obstacle.
void Crowd::touch_branch(EntityId id) {
    if (solids_) {
        solids_->touch(id);
        std::ranges::for_each(world_->children(id), [this](EntityId child) { touch_branch(child); });
    }
}

} // namespace gloam::navigation
