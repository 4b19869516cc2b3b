#pragma once

// The components of rigid bodies. Setting one on a processor without AVX2 throws `SystemError`.

#include <gloam/entity.h>
#include <gloam/height_field.h>
#include <gloam/mesh.h>
#include <gloam/reflect.h>

#include <optional>
#include <span>
#include <string_view>

namespace gloam {

namespace detail {
inline constexpr FieldInfo physics_layer{.doc = "Its layer, for others and for casts to ignore.", .min = 0, .max = 15};
inline constexpr FieldInfo physics_ignored_layers{
    .doc = "One bit for each layer that it passes through.", .min = 0, .max = 0xffff};
} // namespace detail

/// Each takes its own fields of a `Collider`.
enum class ColliderShape { box, sphere, capsule, convex, mesh, height_field };
std::span<const std::string_view> choice_names(ColliderShape);

/// A solid shape, or a trigger, which its entity's transform places and scales. A solid is part of the nearest `Body`
/// on its entity or above, and is static if there is none. A height field is always static.
struct Collider {
    ColliderShape shape = ColliderShape::box;
    glm::vec3 size{1};
    float radius = 0.5F;
    float height = 2;
    glm::vec3 center{0};
    /// For `convex` and `mesh`; unset is the one that the entity draws. A dynamic body or a trigger takes its hull.
    Mesh mesh{};
    /// For `height_field`.
    HeightField height_field{};
    float friction = 0.6F;
    float bounce = 0;
    bool is_trigger = false;
    int layer = 0;
    int ignored_layers = 0;

    bool operator==(const Collider&) const = default;

    void reflect(Fields& fields) {
        fields.add("shape", &shape, {.doc = "convex is the hull around a mesh, and mesh its triangles."});
        fields.add("size", &size, {.doc = "Of a box.", .unit = "m", .min = 1e-4, .max = 1e6});
        fields.add("radius", &radius, {.doc = "Of a sphere or capsule.", .unit = "m", .min = 1e-4, .max = 1e6});
        fields.add("height", &height,
                   {.doc = "Of a capsule along Y, with its ends.", .unit = "m", .min = 1e-4, .max = 1e6});
        fields.add("center", &center,
                   {.doc = "Moves the shape within its entity.", .unit = "m", .min = -1e6, .max = 1e6});
        fields.add("friction", &friction, {.doc = "Two that touch use the geometric mean.", .min = 0, .max = 100});
        fields.add("bounce", &bounce,
                   {.doc = "The share of speed that an impact gives back; the larger counts.", .min = 0, .max = 1});
        fields.add("is_trigger", &is_trigger, {.doc = "It stops nothing, and reports what enters and leaves it."});
        fields.add("layer", &layer, detail::physics_layer);
        fields.add("ignored_layers", &ignored_layers, detail::physics_ignored_layers);
    }
};

/// What moves a `Body`: nothing, its entity, or the simulation.
enum class BodyType { stationary, kinematic, dynamic };
std::span<const std::string_view> choice_names(BodyType);

/// Joins the solid colliders of its entity and its descendants into one rigid body.
struct Body {
    BodyType type = BodyType::dynamic;
    std::optional<float> mass{};
    float linear_damping = 0.05F;
    float angular_damping = 0.05F;
    float gravity_scale = 1;

    bool operator==(const Body&) const = default;

    void reflect(Fields& fields) {
        fields.add("type", &type,
                   {.doc = "kinematic follows its entity and pushes others; dynamic falls and moves its entity."});
        fields.add("mass", &mass, {.doc = "auto is 500 kg/m3, as of wood.", .unit = "kg", .min = 1e-4, .max = 1e12});
        fields.add("linear_damping", &linear_damping,
                   {.doc = "How fast it loses speed.", .unit = "1/s", .min = 0, .max = 1000});
        fields.add("angular_damping", &angular_damping,
                   {.doc = "How fast it loses spin.", .unit = "1/s", .min = 0, .max = 1000});
        fields.add("gravity_scale", &gravity_scale, {.doc = "Multiplies gravity.", .min = -1000, .max = 1000});
    }
};

/// What a `Joint` leaves free: nothing, a turn about its axis, or a move along it.
enum class JointType { fixed, hinge, slider };
std::span<const std::string_view> choice_names(JointType);

/// Ties the body of its entity, or the nearest above, to another, as they stand when it is set. The two then pass
/// through each other. Amounts are in degrees and N m for a hinge, and in metres and N for a slider.
struct Joint {
    JointType type = JointType::fixed;
    Entity other{}; ///< Unset is the world. The joint lets go when this is destroyed.
    glm::vec3 anchor{0};
    glm::vec3 axis{0, 1, 0};
    std::optional<float> min{};
    std::optional<float> max{};
    float friction = 0;
    std::optional<float> motor_speed{};
    float motor_strength = 1000;

    void reflect(Fields& fields) {
        fields.add("type", &type, {.doc = "A hinge turns about the axis, and a slider moves along it."});
        fields.add("anchor", &anchor,
                   {.doc = "A point on the axis, in the entity's space.", .unit = "m", .min = -1e6, .max = 1e6});
        fields.add("axis", &axis, {.doc = "In the entity's space.", .min = -1e6, .max = 1e6});
        fields.add("min", &min, {.doc = "How far back it goes; auto has no limit.", .min = -1e6, .max = 0});
        fields.add("max", &max, {.doc = "How far on it goes; auto has no limit.", .min = 0, .max = 1e6});
        fields.add("friction", &friction, {.doc = "What it takes to move it.", .min = 0, .max = 1e15});
        fields.add("motor_speed", &motor_speed,
                   {.doc = "How far a motor drives it in a second; auto has no motor.", .min = -1e6, .max = 1e6});
        fields.add("motor_strength", &motor_strength, {.doc = "The most that the motor gives.", .min = 0, .max = 1e15});
    }
};

/// Gives a copy of `collider` to `root` and each descendant that draws a mesh, unless that is skinned or cloth, or the
/// entity has a collider already. A box, sphere or capsule is fitted to each mesh's bounds.
void add_colliders(const Entity& root, const Collider& collider = {.shape = ColliderShape::mesh});

} // namespace gloam
