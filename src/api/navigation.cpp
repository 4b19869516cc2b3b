#include <gloam/navigation.h>

#include "api/figure.h"
#include "api/navigation_surface.h"
#include "api/scene_physics.h"
#include "navigation/picture.h"
#include "navigation/search.h"
#include "navigation/senses.h"
#include "navigation/walking.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <array>
#include <cmath>

namespace gloam {
namespace {

using detail::EntityId;
using navigation::Crowd;
using navigation::Spot;
using navigation::Surface;
using ScenePointer = std::shared_ptr<detail::SceneState>;

constexpr double farthest = 1e7;
constexpr double most_tiles = 250'000;

void check_place(std::string_view name, const glm::dvec3& point) {
    if (const double length = glm::length(point); std::isnan(length) || length > farthest) {
        throw Error(
            fmt::format("{}: must be finite and within 10,000 km of 0, not {},{},{}", name, point.x, point.y, point.z));
    }
}

void check_metres(std::string_view name, double metres, double most = farthest) {
    if (std::isnan(metres) || metres < 0 || metres > most) {
        throw Error(fmt::format("{}: must be from 0 to {:.0f}, not {}", name, most, metres));
    }
}

/// Makes it on first use.
Crowd& crowd_of(const ScenePointer& scene) {
    if (!scene->crowd) {
        scene->crowd = std::make_shared<Crowd>(scene->world, scene->settings.navigation, detail::simulation_of(*scene),
                                               scene->engine->jobs);
    }
    return *scene->crowd;
}

Surface& surface_of(const ScenePointer& scene, const Character& walker) {
    if (walker != Character()) {
        check_fields(walker);
    }
    return crowd_of(scene).surface(walker);
}

navigation::Member& member_of(const ScenePointer& scene, const Entity& agent) {
    navigation::Member* member = crowd_of(scene).find(detail::id_in(scene, agent, "agent"));
    if (member == nullptr) {
        throw Error(fmt::format("entity '{}': it is not an agent", agent.name()));
    }
    return *member;
}

navigation::Senses senses_of(const ScenePointer& scene, const Entity& agent) {
    member_of(scene, agent);
    return {scene->world, *scene->physics, *scene->crowd, EntityId{agent.id()}};
}

std::optional<EntityId> optional_id(const ScenePointer& scene, const Entity& entity, std::string_view name) {
    return entity != Entity() ? std::optional(detail::id_in(scene, entity, name)) : std::nullopt;
}

/// The part of a box that has colliders over or under it. It is empty if there is none.
Bounds clipped(const ScenePointer& scene, const Surface& surface, const Bounds& box) {
    const Bounds all = scene->crowd->bounds();
    if (box.empty() || !navigation::overlap(all, box)) {
        return {};
    }
    const Bounds both{glm::max(all.min, box.min), glm::min(all.max, box.max)};
    const glm::dvec2 tiles = (surface.in_cells(both.size()) / double{navigation::tile_cells}) + 1.0;
    if (tiles.x * tiles.y > most_tiles) {
        throw Error(
            fmt::format("{:.0f} by {:.0f} m is too much surface to make at once", both.size().x, both.size().z));
    }
    return both;
}

} // namespace

std::span<const std::string_view> choice_names(PathStatus) {
    static constexpr auto names = std::to_array<std::string_view>({"complete", "unreachable", "too_far", "no_start"});
    return names;
}

std::span<const std::string_view> choice_names(AgentStatus) {
    static constexpr auto names =
        std::to_array<std::string_view>({"idle", "moving", "arrived", "unreachable", "blocked"});
    return names;
}

double NavigationPath::length() const {
    double sum = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        sum += glm::distance(points[index - 1], points[index]);
    }
    return sum;
}

template <>
std::optional<Agent> Entity::get<Agent>() const {
    const detail::Figure self(*this);
    const navigation::Member* member = self.scene->crowd ? self.scene->crowd->find(self.id) : nullptr;
    return member != nullptr ? std::optional(member->agent) : std::nullopt;
}

template <>
void Entity::set<Agent>(const Agent& component) {
    const detail::Figure self(*this);
    crowd_of(self.scene).set(self.id, component);
}

template <>
void Entity::remove<Agent>() {
    if (const detail::Figure self(*this); self.scene->crowd) {
        self.scene->crowd->remove(self.id);
    }
}

Navigation::Navigation(const Scene& scene) : state_(detail::Access::state(scene)) {}

Navigation::Navigation(const Entity& entity) : state_(detail::Figure(entity).scene) {}

NavigationPath Navigation::find_path(const glm::dvec3& from, const glm::dvec3& to, const Character& walker) const {
    check_place("from", from);
    check_place("to", to);
    Surface& surface = surface_of(state_, walker);
    const std::optional<Spot> start = state_->crowd->find_start(surface, from);
    return start ? navigation::find_path(surface, *start, to, state_->crowd->effort) : NavigationPath();
}

std::optional<glm::dvec3> Navigation::nearest(const glm::dvec3& point, double reach, const Character& walker) const {
    check_place("point", point);
    check_metres("reach", reach, 100);
    Surface& surface = surface_of(state_, walker);
    const std::optional<Spot> spot = surface.nearest(point, reach);
    return spot ? std::optional(surface.in_world(*spot)) : std::nullopt;
}

std::optional<glm::dvec3> Navigation::random_point(const glm::dvec3& around, double radius, const Character& walker) {
    check_place("around", around);
    check_metres("radius", radius);
    Surface& surface = surface_of(state_, walker);
    Crowd& crowd = *state_->crowd;
    const std::optional<Spot> start = crowd.find_start(surface, around);
    return start ? std::optional(navigation::random_point(surface, *start, radius, crowd.random, crowd.effort))
                 : std::nullopt;
}

bool Navigation::is_clear(const glm::dvec3& from, const glm::dvec3& to, const Character& walker) const {
    check_place("from", from);
    check_place("to", to);
    Surface& surface = surface_of(state_, walker);
    const navigation::Profile& profile = surface.profile();
    const auto spot_at = [&](const glm::dvec3& point) {
        return surface.nearest(point, navigation::snapping_reach(profile), [&](const glm::dvec3& place) {
            return glm::length(navigation::level(place - point)) <= profile.radius;
        });
    };
    const std::optional<Spot> start = spot_at(from);
    const std::optional<Spot> end = spot_at(to);
    return start && end && navigation::is_clear(surface, *start, *end);
}

Surface& detail::surface_for(const Scene& scene, const Character& walker) {
    return surface_of(Access::state(scene), walker);
}

std::vector<glm::ivec2> detail::tiles_in(const Scene& scene, const Bounds& box, const Character& walker) {
    if (!box.empty()) {
        check_place("min", box.min);
        check_place("max", box.max);
    }
    const Surface& surface = surface_for(scene, walker);
    const Bounds part = clipped(Access::state(scene), surface, box);
    return part.empty() ? std::vector<glm::ivec2>() : surface.keys_in(part);
}

void Navigation::prepare(const Bounds& box, const Character& walker) {
    const std::vector<glm::ivec2> keys = detail::tiles_in(detail::Access::make<Scene>(state_), box, walker);
    surface_of(state_, walker).prepare(keys);
}

std::vector<NavigationPiece> Navigation::pieces(const glm::dvec3& around, double radius, int most_new,
                                                const Character& walker) const {
    check_place("around", around);
    check_metres("radius", radius);
    Surface& surface = surface_of(state_, walker);
    const Bounds part = clipped(state_, surface, {around - radius, around + radius});
    return part.empty() ? std::vector<NavigationPiece>() : navigation::draw_surface(surface, part, around, most_new);
}

std::vector<Entity> Navigation::make_noise(const NoiseEvent& noise) {
    check_place("position", noise.position);
    check_metres("loudness", noise.loudness);
    const std::optional source = optional_id(state_, noise.source, "source");
    std::vector<Entity> hearers;
    for (auto& [id, member] : crowd_of(state_).members()) {
        if (id == source || !state_->world.contains(id)) {
            continue;
        }
        const navigation::Senses senses(state_->world, *state_->physics, *state_->crowd, id);
        if (const auto strength = static_cast<float>(senses.hears(noise, source)); strength > 0) {
            hearers.push_back(detail::make_entity(state_, id));
            if (!member.heard || member.heard->time != state_->time || member.heard->strength < strength) {
                member.heard = {noise, strength, state_->time};
            }
        }
    }
    return hearers;
}

void Navigation::go_to(const Entity& agent, const AgentGoal& goal) {
    navigation::Member& member = member_of(state_, agent);
    const std::optional followed = optional_id(state_, goal.entity, "goal");
    const glm::dvec3 position = followed ? glm::dvec3(goal.entity.world_matrix()[3]) : goal.position;
    check_place("goal", position);
    check_metres("within", goal.within);
    const bool is_new = !followed || followed != member.followed;
    member.followed = followed;
    member.within = goal.within;
    member.runs = goal.run;
    state_->crowd->send(EntityId{agent.id()}, position, is_new);
}

void Navigation::halt(const Entity& agent) {
    navigation::Member& member = member_of(state_, agent);
    member.followed.reset();
    member.traveller.halt();
}

void Navigation::face(const Entity& agent, const std::optional<glm::dvec3>& point) {
    check_place("point", point.value_or(glm::dvec3(0)));
    member_of(state_, agent).faced = point;
}

AgentState Navigation::agent_state(const Entity& agent) const {
    const navigation::Member& member = member_of(state_, agent);
    return {member.traveller.status(), member.traveller.distance(), {member.velocity.x, 0, member.velocity.y}};
}

std::vector<glm::dvec3> Navigation::route(const Entity& agent) const {
    return member_of(state_, agent).traveller.route();
}

bool Navigation::sees(const Entity& agent, const glm::dvec3& point) const {
    check_place("point", point);
    return senses_of(state_, agent).sees(point);
}

bool Navigation::sees(const Entity& agent, const Entity& target) const {
    return senses_of(state_, agent).sees(detail::id_in(state_, target, "target"));
}

std::optional<HeardNoise> Navigation::heard(const Entity& agent) const {
    return member_of(state_, agent).heard;
}

} // namespace gloam
