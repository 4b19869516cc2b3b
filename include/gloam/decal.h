#pragma once

// Marks that are projected onto surfaces.

#include <gloam/entity.h>
#include <gloam/material.h>
#include <gloam/reflect.h>

#include <optional>

namespace gloam {

class Scene;
struct Hit;

/// The component that marks the opaque surfaces within a box about its entity. It projects along -Z, with the top of
/// its picture toward +Y. It ages from when it is added to the entity, and changing it keeps that age.
struct Decal {
    /// Its base colour, alpha, roughness, metallic, specular, emission and normal are used, with their maps.
    Material material{};
    glm::vec3 size{1, 1, 0.25F};
    float color_share = 1;
    float finish_share = 1;
    float max_angle = 80;
    float angle_fade = 20;
    float depth_fade = 0.5F;
    int order = 0;
    std::optional<float> life{};
    float fade_out = 1;
    std::optional<float> glow_half_life{};

    void reflect(Fields& fields) {
        fields.add("size", &size, {.doc = "Of its box; Z is the depth.", .unit = "m", .min = 1e-6, .max = 1e6});
        fields.add("color_share", &color_share,
                   {.doc = "How far it replaces base colour and emission.", .min = 0, .max = 1});
        fields.add("finish_share", &finish_share,
                   {.doc = "How far it replaces roughness, metallic and specular.", .min = 0, .max = 1});
        fields.add("max_angle", &max_angle,
                   {.doc = "Surfaces turned farther from it are left alone.", .unit = "degrees", .min = 0, .max = 180});
        fields.add("angle_fade", &angle_fade,
                   {.doc = "It fades over this much before that.", .unit = "degrees", .min = 0, .max = 180});
        fields.add("depth_fade", &depth_fade,
                   {.doc = "The share of its depth over which it fades, half at each end.", .min = 0, .max = 1});
        fields.add("order", &order, {.doc = "Higher lies on top. Of equals, the newest entity does."});
        fields.add("life", &life,
                   {.doc = "Then its entity is destroyed; auto is never.", .unit = "s", .min = 0, .max = 1e9});
        fields.add("fade_out", &fade_out, {.doc = "The end of that time.", .unit = "s", .min = 0, .max = 1e9});
        fields.add("glow_half_life", &glow_half_life,
                   {.doc = "Its emission halves in this time; auto keeps it.", .unit = "s", .min = 1e-3, .max = 1e9});
    }
};

/// Ready-made marks, this many metres across. All of a kind share their textures.
namespace decals {

/// Soot, with embers that die away.
Decal scorch_mark(float width = 2);
/// A hole within a chipped crater.
Decal bullet_hole(float width = 0.12F);

} // namespace decals

/// Adds the decal where a cast hit, facing out of the surface, as a child of the body that was hit. It is turned by
/// `degrees` from upright; unset differs from one mark to the next.
Entity leave_mark(Scene& scene, const Hit& hit, const Decal& decal, std::optional<float> degrees = {});

} // namespace gloam
