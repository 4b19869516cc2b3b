#include "physics/components.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <array>

namespace gloam {

std::span<const std::string_view> choice_names(ColliderShape) {
    static constexpr auto names =
        std::to_array<std::string_view>({"box", "sphere", "capsule", "convex", "mesh", "height_field"});
    return names;
}

std::span<const std::string_view> choice_names(BodyType) {
    static constexpr auto names = std::to_array<std::string_view>({"stationary", "kinematic", "dynamic"});
    return names;
}

std::span<const std::string_view> choice_names(JointType) {
    static constexpr auto names = std::to_array<std::string_view>({"fixed", "hinge", "slider"});
    return names;
}

namespace physics {
namespace {

constexpr const char* body_with_character = "an entity cannot have both a body and a character";

} // namespace

void Components::check(const Collider& collider) {
    check_fields(collider);
    if (collider.is_trigger && collider.shape == ColliderShape::height_field) {
        throw Error("is_trigger: a height field has no inside");
    }
}

void Components::check(EntityId id, const Body& body) const {
    check_fields(body);
    if (find<Character>(id) != nullptr) {
        throw Error(body_with_character);
    }
}

void Components::check(EntityId id, const Character& character) const {
    check_fields(character);
    if (character.height < 2 * character.radius) {
        throw Error(
            fmt::format("height: must be at least twice the radius of {}, not {}", character.radius, character.height));
    }
    if (find<Body>(id) != nullptr) {
        throw Error(body_with_character);
    }
}

void Components::check(EntityId id, const JointComponent& component) {
    check_fields(component.joint);
    if (component.joint.axis == glm::vec3(0)) {
        throw Error("axis: must not be zero");
    }
    if (component.other == id) {
        throw Error("other: an entity cannot be joined to itself");
    }
}

void Components::erase(EntityId id) {
    std::apply([id](auto&... maps) { (maps.erase(id), ...); }, maps_);
}

EntityId Components::owner(const detail::World& world, EntityId id) const {
    for (std::optional above = id; above; above = world.parent(*above)) {
        if (find<Body>(*above) != nullptr || find<Character>(*above) != nullptr) {
            return *above;
        }
    }
    return id;
}

} // namespace physics
} // namespace gloam
