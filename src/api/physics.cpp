#include <gloam/physics.h>

#include "api/scene_physics.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gloam {
namespace {

using detail::EntityId;
using ScenePointer = std::shared_ptr<detail::SceneState>;

/// Far beyond any use, and small enough for its square to fit a float.
constexpr double largest = 1e15;

void check(std::string_view name, const glm::dvec3& vector) {
    if (const double length = glm::length(vector); std::isnan(length) || length > largest) {
        throw Error(fmt::format("{}: must be finite and within {:g} of 0, not {},{},{}", name, largest, vector.x,
                                vector.y, vector.z));
    }
}

void check(const Fluid& fluid) {
    check("surface", fluid.surface);
    check("normal", fluid.normal);
    check("velocity", fluid.velocity);
    if (glm::length(fluid.normal) == 0) {
        throw Error("normal: must not be zero");
    }
    for (const float amount : {fluid.density, fluid.linear_drag, fluid.angular_drag}) {
        if (std::isnan(amount) || amount < 0 || amount > 1e6F) {
            throw Error(fmt::format("a fluid's density and drags must be from 0 to 1e6, not {}", amount));
        }
    }
}

Entity entity_of(const std::weak_ptr<detail::SceneState>& scene, std::optional<EntityId> id) {
    return id ? detail::make_entity(scene, *id) : Entity();
}

physics::Filter filter_for(const ScenePointer& scene, const QueryFilter& filter) {
    return {filter, filter.ignore ? std::optional(detail::id_in(scene, filter.ignore, "ignore")) : std::nullopt};
}

/// The shape of a query, and its pose.
std::pair<physics::Part, physics::Pose> probe_for(const Collider& shape, const Transform& place) {
    check_fields(shape);
    if (shape.shape == ColliderShape::mesh || shape.shape == ColliderShape::height_field ||
        (shape.shape == ColliderShape::convex && !shape.mesh)) {
        throw Error("shape: must be a box, a sphere, a capsule, or convex with a mesh");
    }
    check("position", place.position);
    if (!std::isnormal(glm::dot(place.rotation, place.rotation))) {
        throw Error("rotation: must be a finite quaternion other than zero");
    }
    check("scale", place.scale);
    return {physics::make_part({}, shape, {.stretch = glm::mat3(Transform{.scale = place.scale}.matrix())}),
            {place.position, place.rotation}};
}

/// Jolt rounds heights to a share of their relief. This moves a hit along its ray, onto the field's own triangle.
void refine(Hit& hit, const glm::dvec3& from, const glm::dvec3& to) {
    const std::optional<Collider> collider = hit.collider ? hit.collider.get<Collider>() : std::nullopt;
    if (!collider || collider->shape != ColliderShape::height_field || hit.distance == 0) {
        return;
    }
    const glm::dvec3 direction = glm::normalize(to - from);
    const glm::dmat4 to_field = glm::inverse(hit.collider.world_matrix());
    const auto clearance = [&](double distance) {
        const glm::dvec3 point =
            glm::dvec3(to_field * glm::dvec4(from + (direction * distance), 1)) - glm::dvec3(collider->center);
        return point.y - collider->height_field.height_at({point.x, point.z});
    };
    // It looks to both sides, up to a cell away, for a crossing. A ray that only grazes the rounded field has none.
    const double cell = collider->height_field.data().spacing / glm::length(glm::dmat3(to_field) * direction);
    const bool is_above = clearance(hit.distance) > 0;
    for (const double share : {1e-3, -1e-3, 1e-2, -1e-2, 0.1, -0.1, 1.0, -1.0}) {
        double crossed = std::clamp(hit.distance + (share * cell), 0.0, glm::distance(from, to));
        if ((clearance(crossed) > 0) != is_above) {
            for (int halving = 0; halving < 20; ++halving) {
                const double middle = (hit.distance + crossed) / 2;
                ((clearance(middle) > 0) == is_above ? hit.distance : crossed) = middle;
            }
            hit.point = from + (direction * hit.distance);
            return;
        }
    }
}

std::optional<Hit> cast(const ScenePointer& scene, const physics::Part* shape, const physics::Pose& from,
                        const glm::dvec3& to, const QueryFilter& filter) {
    check("from", from.position);
    check("to", to);
    physics::Backend* backend = scene->physics->backend();
    auto found = backend != nullptr ? backend->cast(shape, from, to, filter_for(scene, filter)) : std::nullopt;
    if (!found) {
        return std::nullopt;
    }
    found->result.entity = entity_of(scene, found->first);
    found->result.collider = entity_of(scene, found->second);
    return found->result;
}

/// An entity's body, ready for a call.
struct Target {
    Target(const ScenePointer& scene, const Entity& entity, bool needs_character = false)
        : id(detail::id_in(scene, entity, "entity")), actor(scene->physics->actor(id)),
          backend(scene->physics->backend()) {
        if (actor == nullptr || (needs_character && !actor->is_character)) {
            throw Error(fmt::format("entity '{}': it is not a character{}", entity.name(),
                                    needs_character ? "" : ", nor a body with a solid collider"));
        }
        drive = actor->type == BodyType::kinematic ? &scene->physics->drive(id) : nullptr;
    }

    [[nodiscard]] physics::Velocity velocity() const {
        return drive != nullptr && *drive != physics::Velocity() ? *drive : backend->velocity(actor->handle);
    }

    void set(glm::vec3 physics::Velocity::* part, const glm::vec3& value) const {
        if (drive != nullptr) {
            drive->*part = value;
        } else {
            physics::Velocity changed = velocity();
            changed.*part = value;
            backend->set_velocity(actor->handle, changed);
        }
    }

    EntityId id;
    const physics::Actor* actor;
    physics::Backend* backend;
    physics::Velocity* drive = nullptr;
};

} // namespace

Physics::Physics(const Scene& scene) : state_(detail::Access::state(scene)) {
    detail::simulation_of(*state_);
}

void Physics::reset() {
    state_->physics->reset();
}

Subscription Physics::on_step(std::function<void(const PhysicsStep&)> callback) {
    return detail::Access::make<Subscription>(state_->physics->step_listeners.add(std::move(callback)));
}

Subscription Physics::on_contact(std::function<void(const Contact&)> callback) {
    auto listener = [scene = std::weak_ptr(state_), callback = std::move(callback)](physics::Found<Contact> found) {
        found.result.first = entity_of(scene, found.first);
        found.result.second = entity_of(scene, found.second);
        if (callback) {
            callback(found.result);
        }
    };
    return detail::Access::make<Subscription>(state_->physics->contact_listeners.add(std::move(listener)));
}

std::optional<Hit> Physics::cast_ray(const glm::dvec3& from, const glm::dvec3& to, const QueryFilter& filter) const {
    std::optional<Hit> hit = cast(state_, nullptr, {from}, to, filter);
    if (hit) {
        refine(*hit, from, to);
    }
    return hit;
}

std::optional<Hit> Physics::cast_shape(const Collider& shape, const Transform& from, const glm::dvec3& to,
                                       const QueryFilter& filter) const {
    const auto [part, pose] = probe_for(shape, from);
    return cast(state_, &part, pose, to, filter);
}

std::vector<Entity> Physics::overlaps(const Collider& shape, const Transform& place, const QueryFilter& filter) const {
    const auto [part, pose] = probe_for(shape, place);
    std::vector<Entity> all;
    if (physics::Backend* backend = state_->physics->backend()) {
        for (const EntityId id : backend->overlaps(part, pose, filter_for(state_, filter))) {
            all.push_back(detail::make_entity(state_, id));
        }
    }
    return all;
}

std::vector<std::array<glm::dvec3, 3>> Physics::triangles(const Bounds& box, const QueryFilter& filter) const {
    physics::Backend* backend = state_->physics->backend();
    if (backend == nullptr || box.empty()) {
        return {};
    }
    check("min", box.min);
    check("max", box.max);
    return backend->triangles(box, filter_for(state_, filter));
}

glm::vec3 Physics::velocity(const Entity& entity) const {
    return Target(state_, entity).velocity().linear;
}

glm::vec3 Physics::spin(const Entity& entity) const {
    return glm::degrees(Target(state_, entity).velocity().angular);
}

void Physics::set_velocity(const Entity& entity, const glm::vec3& velocity) {
    check("velocity", velocity);
    Target(state_, entity).set(&physics::Velocity::linear, velocity);
}

void Physics::set_spin(const Entity& entity, const glm::vec3& spin) {
    check("spin", spin);
    Target(state_, entity).set(&physics::Velocity::angular, glm::radians(spin));
}

void Physics::add_impulse(const Entity& entity, const glm::vec3& impulse, const std::optional<glm::dvec3>& point) {
    check("impulse", impulse);
    check("point", point.value_or(glm::dvec3(0)));
    const Target target(state_, entity);
    target.backend->add_impulse(target.actor->handle, impulse, point);
}

bool Physics::add_buoyancy(const Entity& entity, const Fluid& fluid) {
    check(fluid);
    const Target target(state_, entity);
    return target.backend->add_buoyancy(target.actor->handle, fluid,
                                        static_cast<float>(state_->physics->step_seconds()));
}

float Physics::joint_position(const Entity& joint) const {
    const std::optional handle = state_->physics->joint(detail::id_in(state_, joint, "joint"));
    if (!handle) {
        throw Error(fmt::format("entity '{}': it has no joint, or an end of its joint has no body", joint.name()));
    }
    return state_->physics->backend()->joint_position(*handle);
}

void Physics::steer(const Entity& character, const CharacterIntent& intent) {
    check("direction", intent.direction);
    check("facing", intent.facing.value_or(glm::vec3(0)));
    const Target target(state_, character, true);
    target.backend->steer(target.actor->handle, intent);
}

CharacterState Physics::character_state(const Entity& character) const {
    const Target target(state_, character, true);
    physics::Found<CharacterState> found = target.backend->character(target.actor->handle);
    found.result.ground = entity_of(state_, found.first);
    return found.result;
}

} // namespace gloam
