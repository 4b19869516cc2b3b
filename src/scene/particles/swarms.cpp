#include "scene/particles/swarms.h"

#include "scene/particles/schedule.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam::detail {
namespace {

std::int64_t step_at(double time) {
    // The margin keeps a time that rounding has left just short of a step from losing it.
    return static_cast<std::int64_t>(std::min((time / particle_step) + 1e-3, 1e18));
}

void shine(World& world, EntityId id, const Swarm& swarm) {
    const EmitterLight& light = swarm.emitter().light;
    if (const double candela = swarm.candela(); candela > 0) {
        world.set(id, PointLight{.color = light.color,
                                 .candela = static_cast<float>(std::min(candela, light_candela.max)),
                                 .range = static_cast<float>(light.range * emitter_pose(world, id).scale()),
                                 .casts_shadows = light.casts_shadows});
    } else if (world.find<PointLight>(id) != nullptr) {
        world.remove<PointLight>(id);
    }
}

Surroundings surroundings_now(World& world, const Wind& wind, const WindSettings& wind_settings) {
    Surroundings surroundings{wind, wind_settings.velocity != glm::vec3(0)};
    for (const EntityId id : world.holders<Attractor>()) {
        surroundings.attractors.push_back({*world.find<Attractor>(id), world.world_matrix(id)[3]});
    }
    return surroundings;
}

bool has_emitting_child(const World& world, EntityId id) {
    return std::ranges::any_of(world.children(id),
                               [&](EntityId child) { return world.find<Emitter>(child) != nullptr; });
}

} // namespace

EmitterPose emitter_pose(World& world, EntityId id) {
    const glm::dmat4& matrix = world.world_matrix(id);
    return {matrix[3], matrix};
}

Swarms::Swarms(double time) : time_(time), step_(step_at(time)) {}

void Swarms::update(World& world, const Wind& wind, const WindSettings& wind_settings, double time) {
    const std::vector<EntityId> emitters = world.holders<Emitter>();
    ParticleSpan span{.start = time_, .end = time, .end_step = step_at(time)};
    if (emitters.empty()) {
        attractor_places_.clear();
    } else {
        add_surroundings(span, world, wind, wind_settings);
    }
    std::erase_if(swarms_, [&world](const auto& entry) { return !world.contains(entry.first); });
    for (const EntityId id : emitters) {
        const Emitter& emitter = *world.find<Emitter>(id);
        const EmitterPose pose = emitter_pose(world, id);
        std::shared_ptr<Swarm>& swarm = swarms_[id];
        if (!swarm) {
            swarm = start(world, id, surroundings_now(world, wind, wind_settings));
        }
        const bool had_light = swarm->emitter().light.candela > 0;
        swarm->advance(emitter, pose, span);
        if ((had_light || emitter.light.candela > 0) && world.find_skin(id) == nullptr) {
            shine(world, id, *swarm);
        }
    }
    time_ = time;
    step_ = span.end_step;
}

void Swarms::destroy_done(World& world) {
    const std::vector<EntityId> emitters = world.holders<Emitter>();
    // Newest first, so that an effect goes in the same update as its last part.
    for (std::size_t rest = emitters.size(); rest > 0; --rest) {
        const EntityId id = emitters[rest - 1];
        const Swarm& swarm = *swarms_[id];
        if (swarm.emitter().removes_entity && swarm.is_done() && world.contains(id) && !has_emitting_child(world, id)) {
            world.destroy(id);
        }
    }
}

std::shared_ptr<Swarm> Swarms::start(World& world, EntityId id, const Surroundings& surroundings) const {
    const Emitter& emitter = *world.find<Emitter>(id);
    const EmitterPose pose = emitter_pose(world, id);
    const std::int64_t steps = std::llround(emitter.head_start / particle_step);
    ParticleSpan span{.start = time_, .end = time_, .end_step = step_};
    span.surroundings.assign(static_cast<std::size_t>(steps), std::make_shared<Surroundings>(surroundings));
    auto swarm = std::make_shared<Swarm>(emitter, pose, static_cast<std::uint64_t>(id), step_ - steps);
    swarm->advance(emitter, pose, span);
    return swarm;
}

void Swarms::add_surroundings(ParticleSpan& span, World& world, const Wind& wind, const WindSettings& wind_settings) {
    const std::vector<EntityId> attractors = world.holders<Attractor>();
    auto before = std::exchange(attractor_places_, {});
    for (const EntityId id : attractors) {
        before.try_emplace(id, attractor_places_[id] = world.world_matrix(id)[3]);
    }
    for (std::int64_t step = std::max(step_, span.end_step - longest_particle_backlog); step < span.end_step; ++step) {
        const double middle = (static_cast<double>(step) + 0.5) * particle_step;
        Surroundings surroundings{wind, wind_settings.velocity != glm::vec3(0)};
        surroundings.wind.advance(wind_settings, middle - span.end);
        for (const EntityId id : attractors) {
            surroundings.attractors.push_back(
                {*world.find<Attractor>(id),
                 before[id] + ((attractor_places_[id] - before[id]) * span.share_at(middle))});
        }
        span.surroundings.push_back(std::make_shared<Surroundings>(std::move(surroundings)));
    }
}

void Swarms::forget(World& world, EntityId id) {
    if (const auto swarm = find(id); swarm && swarm->emitter().light.candela > 0) {
        world.remove<PointLight>(id);
    }
    swarms_.erase(id);
}

std::shared_ptr<Swarm> Swarms::find(EntityId id) const {
    const auto found = swarms_.find(id);
    return found != swarms_.end() ? found->second : nullptr;
}

double Swarms::seconds_ahead() const {
    // What rounding leaves must not make pictures differ between frame rates.
    const double ahead = time_ - (static_cast<double>(step_) * particle_step);
    return ahead > 1e-3 * particle_step ? std::min(ahead, particle_step) : 0;
}

} // namespace gloam::detail
