#pragma once

// Lights are components: their entity's transform places and turns them. Colours are linear RGB.

#include <gloam/reflect.h>

#include <optional>

namespace gloam {

namespace detail {
inline constexpr FieldInfo light_direction{.doc = "The way the light travels, in the entity's space."};
inline constexpr FieldInfo light_color{.doc = "Multiplies the intensity.", .min = 0, .max = 1e6, .is_color = true};
inline constexpr FieldInfo light_candela{.doc = "Luminous intensity.", .unit = "cd", .min = 0, .max = 1e15};
inline constexpr FieldInfo light_range{.doc = "Where the light has faded to nothing; auto is where it is negligible.",
                                       .unit = "m",
                                       .min = 1e-9,
                                       .max = 1e15};
inline constexpr FieldInfo light_radius{
    .doc = "Its size, which softens its shadows.", .unit = "m", .min = 0, .max = 1e6};
inline constexpr FieldInfo light_shadows{.doc = "Give it a place in the shadow atlas."};
} // namespace detail

/// Parallel light from far away.
struct Sun {
    glm::vec3 direction{0, -1, 0};
    glm::vec3 color{1};
    float lux = 100'000;
    float angular_diameter = 0.53F;
    bool casts_shadows = true;

    void reflect(Fields& fields) {
        fields.add("direction", &direction, detail::light_direction);
        fields.add("color", &color, detail::light_color);
        fields.add("lux", &lux,
                   {.doc = "Illuminance on a surface that faces it.", .unit = "lx", .min = 0, .max = 1e12});
        fields.add("angular_diameter", &angular_diameter,
                   {.doc = "The size of its disc in the sky, which softens its shadows.",
                    .unit = "degrees",
                    .min = 0,
                    .max = 90});
        fields.add("casts_shadows", &casts_shadows, {.doc = "Give it shadow cascades."});
    }
};

/// Light from a point, falling off as (1 - (d / range)^4)^2 / d^2.
struct PointLight {
    glm::vec3 color{1};
    float candela = 100;
    std::optional<float> range{};
    float radius = 0;
    bool casts_shadows = true;

    void reflect(Fields& fields) {
        fields.add("color", &color, detail::light_color);
        fields.add("candela", &candela, detail::light_candela);
        fields.add("range", &range, detail::light_range);
        fields.add("radius", &radius, detail::light_radius);
        fields.add("casts_shadows", &casts_shadows, detail::light_shadows);
    }
};

/// A point light within a cone, with glTF's squared ramp between the two angles.
struct SpotLight {
    glm::vec3 direction{0, -1, 0};
    glm::vec3 color{1};
    float candela = 100;
    std::optional<float> range{};
    float inner_angle = 0;
    float outer_angle = 45;
    float radius = 0;
    bool casts_shadows = true;

    void reflect(Fields& fields) {
        fields.add("direction", &direction, detail::light_direction);
        fields.add("color", &color, detail::light_color);
        fields.add("candela", &candela, detail::light_candela);
        fields.add("range", &range, detail::light_range);
        fields.add("inner_angle", &inner_angle,
                   {.doc = "From the axis to where the light starts to fade.", .unit = "degrees", .min = 0, .max = 90});
        fields.add("outer_angle", &outer_angle,
                   {.doc = "From the axis to where the light ends.", .unit = "degrees", .min = 0, .max = 90});
        fields.add("radius", &radius, detail::light_radius);
        fields.add("casts_shadows", &casts_shadows, detail::light_shadows);
    }
};

/// The component that photographs the scene from its entity's place, for sharp reflections around it.
struct ReflectionProbe {
    glm::vec3 size{4};
    int resolution = 256;
    bool is_live = true;

    void reflect(Fields& fields) {
        fields.add(
            "size", &size,
            {.doc = "The box, in the entity's space, whose surfaces use it.", .unit = "m", .min = 1e-6, .max = 1e7});
        fields.add("resolution", &resolution,
                   {.doc = "The width of each of its six pictures.", .unit = "texels", .min = 16, .max = 1024});
        fields.add("is_live", &is_live, {.doc = "Keep taking them again, one a frame; otherwise only when it moves."});
    }
};

} // namespace gloam
