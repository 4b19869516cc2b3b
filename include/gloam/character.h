#pragma once

#include <gloam/animation_graph.h>
#include <gloam/bodies.h>

#include <optional>

namespace gloam {

/// The component that makes its entity an upright capsule that walks. The entity's origin is at its feet and its +Z is
/// its front, as in a glTF model. Its scale does not change the capsule.
struct Character {
    float radius = 0.3F;
    float height = 1.8F;
    float walk_speed = 2.5F;
    float run_speed = 6;
    float acceleration = 30;
    float deceleration = 40;
    float air_acceleration = 10;
    float turn_speed = 720;
    float jump_height = 1.1F;
    float jump_grace = 0.12F;
    float gravity_scale = 2;
    float max_slope = 46;
    float step_height = 0.35F;
    float mass = 70;
    float strength = 500;
    int layer = 0;
    int ignored_layers = 0;

    bool operator==(const Character&) const = default;

    void reflect(Fields& fields) {
        const auto add = [&fields](std::string_view name, float& value, std::string_view unit, std::string_view doc) {
            fields.add(name, &value, {.doc = doc, .unit = unit, .min = 0, .max = 1e6});
        };
        fields.add("radius", &radius, {.doc = "Of its capsule.", .unit = "m", .min = 0.05, .max = 100});
        fields.add("height", &height, {.doc = "At least twice the radius.", .unit = "m", .min = 0.1, .max = 1000});
        add("walk_speed", walk_speed, "m/s", "Along the ground.");
        add("run_speed", run_speed, "m/s", "Along the ground.");
        add("acceleration", acceleration, "m/s2", "How fast it speeds up and changes course.");
        add("deceleration", deceleration, "m/s2", "How fast the ground's friction slows it down.");
        add("air_acceleration", air_acceleration, "m/s2", "How well it steers off the ground.");
        add("turn_speed", turn_speed, "degrees/s", "How fast it turns to face its way; 0 leaves that to you.");
        add("jump_height", jump_height, "m", "How far its feet rise.");
        add("jump_grace", jump_grace, "s", "A jump still counts this long before landing, or after leaving a ledge.");
        add("gravity_scale", gravity_scale, "", "Multiplies gravity. At 1, jumps feel slow.");
        fields.add("max_slope", &max_slope,
                   {.doc = "It slides off anything steeper.", .unit = "degrees", .min = 1, .max = 89});
        add("step_height", step_height, "m", "The highest step that it walks up, or down without falling.");
        add("mass", mass, "kg", "What it weighs on a dynamic body.");
        add("strength", strength, "N", "The most that it pushes with.");
        fields.add("layer", &layer, detail::physics_layer);
        fields.add("ignored_layers", &ignored_layers, detail::physics_ignored_layers);
    }
};

/// What a character tries to do. It lasts until the next one, except for `jump`, which is tried once.
struct CharacterIntent {
    /// In world space; Y is left out. A length of 1 or more is full speed.
    glm::vec3 direction{0};
    bool run = false; ///< At `run_speed`, in place of `walk_speed`.
    bool jump = false;
    /// Where to face, in world space; unset is the way it goes.
    std::optional<glm::vec3> facing{};
};

/// What a character is doing as of the last step: all that its animation needs.
struct CharacterState {
    glm::dvec3 position{0};           ///< Of its feet, in world space.
    glm::vec3 velocity{0};            ///< What it achieved, in m/s in world space, without what its ground added.
    glm::vec3 local_velocity{0};      ///< The same as it faces: +Z is forward and +X is to its left.
    bool grounded = false;            ///< It stands where it can walk and jump.
    Entity ground{};                  ///< The body that it stands on.
    glm::vec3 ground_normal{0, 1, 0}; ///< In world space.
    float ground_spin = 0;            ///< How fast its ground turns it about +Y, in degrees a second.
    double air_seconds = 0;           ///< Since it was last grounded.
    bool jumping = false;             ///< It left the ground by jumping, and has not landed.
    float landing_speed = 0;          ///< How fast it was falling when it last landed, in m/s.

    /// For `Animator::follow`.
    [[nodiscard]] Movement movement() const { return {local_velocity, grounded, jumping, air_seconds}; }
};

} // namespace gloam
