#pragma once

// Meshes that hang, drape and blow in the wind as the scene's clock advances.

#include <gloam/reflect.h>

#include <concepts>
#include <span>
#include <string_view>

namespace gloam {

/// Each takes its own fields of a `ClothCollider`.
enum class ClothColliderShape { sphere, capsule, box, ground };
std::span<const std::string_view> choice_names(ClothColliderShape);

/// For all `Cloth` of a scene.
struct ClothSettings {
    glm::vec3 gravity{0, -9.81F, 0};
    int substeps = 24;

    void reflect(Fields& fields) {
        fields.add("gravity", &gravity, {.doc = "What cloth falls by.", .unit = "m/s2", .min = -1e3, .max = 1e3});
        fields.add("substeps", &substeps,
                   {.doc = "Steps in each 60th of a second; more make cloth stiffer.", .min = 1, .max = 128});
    }
};

/// The component that makes its entity's mesh cloth. Each vertex is a mass, and those that coincide are one.
struct Cloth {
    float stretch = 1;
    float shear = 0.5F;
    float bend = 0.1F;
    float slack = 0.01F;
    float density = 0.2F;
    float drag = 1;
    float damping = 0.3F;
    float thickness = 0.01F;
    float range = 5;

    void reflect(Fields& fields) {
        fields.add("stretch", &stretch, {.doc = "How stiff its edges are.", .min = 0, .max = 1});
        fields.add("shear", &shear, {.doc = "How stiff the diagonals of its quads are.", .min = 0, .max = 1});
        fields.add("bend", &bend, {.doc = "How stiff it is against folding.", .min = 0, .max = 1});
        fields.add("slack", &slack,
                   {.doc = "The share by which its distance from its pins may grow.", .min = 0, .max = 10});
        fields.add("density", &density,
                   {.doc = "Heavier cloth yields less to the air.", .unit = "kg/m2", .min = 1e-3, .max = 1e3});
        fields.add("drag", &drag, {.doc = "Multiplies the force of the air; 0 is a vacuum.", .min = 0, .max = 100});
        fields.add("damping", &damping,
                   {.doc = "How fast it comes to rest beside its entity.", .unit = "1/s", .min = 0, .max = 1e3});
        fields.add("thickness", &thickness,
                   {.doc = "How far it keeps from colliders.", .unit = "m", .min = 0, .max = 10});
        fields.add("range", &range,
                   {.doc = "How far a piece with no pin may stray from its mesh.", .unit = "m", .min = 0, .max = 1e3});
    }
};

/// The component for a child of a cloth's entity: a box, placed in the mesh's own space by the child's transform.
/// The vertices that lie in it at rest stay where the cloth's transform, skin and morph targets put them.
struct ClothPin {
    glm::vec3 size{0.02F};

    void reflect(Fields& fields) {
        fields.add("size", &size, {.doc = "From side to side.", .unit = "m", .min = 0, .max = 1e7});
    }
};

/// The component that keeps all cloth out of a shape, which its entity's transform places. Cloth moves on the GPU, and
/// feels only these: a `Collider` stops no cloth, and this stops no body.
struct ClothCollider {
    ClothColliderShape shape = ClothColliderShape::sphere;
    glm::vec3 size{1};
    float radius = 0.5F;
    float height = 2;
    float friction = 0.4F;

    void reflect(Fields& fields) {
        fields.add("shape", &shape, {.doc = "A capsule lies along Y; the ground is all that is below y = 0."});
        fields.add("size", &size, {.doc = "Of a box, from side to side.", .unit = "m", .min = 0, .max = 1e5});
        fields.add("radius", &radius, {.doc = "Of a sphere or capsule.", .unit = "m", .min = 0, .max = 1e5});
        fields.add("height", &height, {.doc = "Of a capsule, from tip to tip.", .unit = "m", .min = 0, .max = 1e5});
        fields.add("friction", &friction,
                   {.doc = "The tangent of the steepest slope that cloth stays on.", .min = 0, .max = 100});
    }
};

/// The components of this header.
template <class T>
concept ClothComponent = std::same_as<T, Cloth> || std::same_as<T, ClothPin> || std::same_as<T, ClothCollider>;

} // namespace gloam
