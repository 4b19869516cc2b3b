#include <gloam/decal.h>

#include "api/scene_physics.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <numbers>

namespace gloam {
namespace {

/// As of the last step, like a hit. What is drawn may be behind that.
glm::dmat4 simulated_matrix(detail::SceneState& scene, detail::EntityId id) {
    const physics::Actor* actor = scene.physics ? scene.physics->actor(id) : nullptr;
    if (actor == nullptr) {
        return scene.world.world_matrix(id);
    }
    const auto& [pose, stretch] = actor->placement;
    return Transform{pose.position, pose.rotation}.matrix() * glm::dmat4(glm::dmat3(stretch));
}

/// Of a child whose box is to have these axes in the world. Its parent's scale may shear them, which a decal ignores.
Transform place_within(const glm::dmat4& parent, const glm::dvec3& point, const glm::dmat3& axes) {
    const glm::dmat4 to_parent = glm::inverse(parent);
    const glm::dmat3 wanted = glm::dmat3(to_parent) * axes;
    const glm::dvec3 x = glm::normalize(wanted[0]);
    const glm::dvec3 z = glm::normalize(glm::cross(x, wanted[1]));
    const glm::dvec3 y = glm::cross(z, x);
    return {.position = to_parent * glm::dvec4(point, 1),
            .rotation = glm::quat_cast(glm::dmat3(x, y, z)),
            .scale = {glm::dot(wanted[0], x), glm::dot(wanted[1], y), glm::dot(wanted[2], z)}};
}

} // namespace

Entity leave_mark(Scene& scene, const Hit& hit, const Decal& decal, std::optional<float> degrees) {
    if (!std::isnormal(glm::length(hit.normal))) {
        throw Error("normal: must be finite and not zero");
    }
    const std::shared_ptr state = detail::Access::state(scene);
    const glm::dmat4 parent =
        hit.entity ? simulated_matrix(*state, detail::id_in(state, hit.entity, "entity")) : glm::dmat4(1);

    const glm::dvec3 out = glm::normalize(glm::dvec3(hit.normal));
    const glm::dvec3 up = std::abs(out.y) < 0.999 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1);
    const double turn = degrees ? glm::radians(*degrees)
                                : 2 * std::numbers::pi * std::numbers::phi * glm::dot(hit.point, {1e3, 1.3e3, 1.7e3});
    const glm::dmat3 axes = glm::mat3_cast(glm::angleAxis(turn, out) * glm::quatLookAt(-out, up));
    Entity mark = scene.add(decal, place_within(parent, hit.point, axes));
    if (hit.entity) {
        mark.set_parent(hit.entity);
    }
    return mark;
}

} // namespace gloam
