#pragma once

#include <gloam/bodies.h>
#include <gloam/character.h>
#include <gloam/scene.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace gloam {

/// One fixed step of the simulation.
struct PhysicsStep {
    double seconds = 0;
    std::uint64_t number = 0; ///< How many came before it.
};

/// Two things have begun, or ceased, to touch. Either may have been destroyed since.
struct Contact {
    /// A body, a character or a collider with no body. A trigger comes first.
    Entity first{};
    Entity second{};
    bool began = true; ///< Otherwise they have parted.
    bool is_trigger = false;
    // The rest is as the two met, and is zero for a trigger.
    glm::dvec3 point{0};
    glm::vec3 normal{0}; ///< From the first toward the second.
    float speed = 0;     ///< How fast they closed along it, in m/s.
};

/// What a query sees.
struct QueryFilter {
    /// One body or character to pass through.
    Entity ignore{};
    int ignored_layers = 0; ///< One bit for each.
    // Which kinds of things.
    bool stationary = true;
    bool kinematic = true;
    bool dynamic = true;
    bool characters = true;
    bool triggers = false;
};

/// What a cast has met.
struct Hit {
    Entity entity{};     ///< A body, a character or a collider with no body.
    Entity collider{};   ///< Which of its colliders.
    double distance = 0; ///< How far the ray or the shape went, in metres.
    glm::dvec3 point{0};
    glm::vec3 normal{0}; ///< Out of the surface, on the side that was hit.
};

/// The water, or other fluid, at one body.
struct Fluid {
    glm::dvec3 surface{0}; ///< A point on it.
    glm::vec3 normal{0, 1, 0};
    glm::vec3 velocity{0};      ///< m/s.
    float density = 1000;       ///< kg/m3.
    float linear_drag = 0.5F;   ///< The drag coefficient of a body that moves through it.
    float angular_drag = 0.05F; ///< Likewise for one that spins.
};

/// Keeps a callback in use for as long as it, or a copy, lives.
class [[nodiscard]] Subscription {
public:
    /// No callback.
    Subscription() = default;

private:
    friend detail::Access;
    explicit Subscription(std::shared_ptr<void> state) : state_(std::move(state)) {}
    std::shared_ptr<void> state_;
};

/// A scene's simulation, which `Scene::update` advances. All that are made from one scene refer to the same one.
/// Everything here is in world space and as of the last step. NaN and infinity throw `Error`. Gravity and the rate of
/// steps are in `Settings::physics`.
class Physics {
public:
    explicit Physics(const Scene& scene);

    /// Forgets all motion and contacts, and starts again at step 0 from the entities as they stand.
    void reset();

    /// Calls back before each step, oldest subscription first. What is done here does not depend on the frame rate.
    Subscription on_step(std::function<void(const PhysicsStep&)> callback);
    /// Calls back after each step, in an order that depends only on the entities. It may change the scene.
    Subscription on_contact(std::function<void(const Contact&)> callback);

    /// The first thing in the way. Triangles stop it from either side, and a start within a solid hits at once.
    [[nodiscard]] std::optional<Hit> cast_ray(const glm::dvec3& from, const glm::dvec3& to,
                                              const QueryFilter& filter = {}) const;
    /// Likewise for a box, sphere, capsule or convex shape.
    [[nodiscard]] std::optional<Hit> cast_shape(const Collider& shape, const Transform& from, const glm::dvec3& to,
                                                const QueryFilter& filter = {}) const;
    /// All that such a shape overlaps, each once.
    [[nodiscard]] std::vector<Entity> overlaps(const Collider& shape, const Transform& place,
                                               const QueryFilter& filter = {}) const;
    /// The colliders' triangles in and near a box, anticlockwise from outside, as for finding paths.
    [[nodiscard]] std::vector<std::array<glm::dvec3, 3>> triangles(const Bounds& box,
                                                                   const QueryFilter& filter = {}) const;

    // These throw `Error` for an entity that is neither a character nor a body with a solid collider.

    /// In m/s.
    [[nodiscard]] glm::vec3 velocity(const Entity& entity) const;
    /// About each axis, in degrees a second.
    [[nodiscard]] glm::vec3 spin(const Entity& entity) const;
    /// A kinematic body keeps these, and moves its entity by them. A character has no spin.
    void set_velocity(const Entity& entity, const glm::vec3& velocity);
    void set_spin(const Entity& entity, const glm::vec3& spin);
    /// In N s, at a point or else at the centre of mass. For a force, add its product with `seconds` in each step.
    void add_impulse(const Entity& entity, const glm::vec3& impulse, const std::optional<glm::dvec3>& point = {});
    /// Lifts and drags a dynamic body for one step. Returns whether any of it is in the fluid.
    bool add_buoyancy(const Entity& entity, const Fluid& fluid);

    /// How far a hinge has turned, in degrees, or a slider has moved, in metres. Throws `Error` if it holds nothing.
    [[nodiscard]] float joint_position(const Entity& joint) const;

    // These throw `Error` for an entity with no `Character`.

    /// It keeps to that from the next step on.
    void steer(const Entity& character, const CharacterIntent& intent);
    [[nodiscard]] CharacterState character_state(const Entity& character) const;

private:
    std::shared_ptr<detail::SceneState> state_;
};

/// For a level that names no start: a place on its static colliders with room to stand, facing the longest view. It
/// prefers low, open floor among walls to roofs and ledges. Throws `Error` if there is none.
[[nodiscard]] Transform find_start(const Scene& scene, const Character& character = {});

} // namespace gloam
