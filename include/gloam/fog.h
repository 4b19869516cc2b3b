#pragma once

// Haze that dims what lies behind it, and scatters light toward the camera.

#include <gloam/reflect.h>

#include <optional>
#include <span>
#include <string_view>

namespace gloam {

/// How `FogSettings` are lit.
enum class FogMode { off, distance, volumetric };
/// Of a `FogVolume`.
enum class FogShape { box, sphere };
std::span<const std::string_view> choice_names(FogMode);
std::span<const std::string_view> choice_names(FogShape);

namespace detail {
inline constexpr FieldInfo fog_albedo{
    .doc = "The share of the light that it stops which it scatters.", .min = 0, .max = 1, .is_color = true};
inline constexpr FieldInfo fog_emission{
    .doc = "Its own glow, where it is thick.", .unit = "cd/m2", .min = 0, .max = 1e9, .is_color = true};
} // namespace detail

/// Fog that fills the world, and thins with height.
struct FogSettings {
    FogMode mode = FogMode::off;
    float extinction = 0.02F;
    glm::vec3 albedo{0.9F};
    glm::vec3 emission{0};
    float anisotropy = 0.5F;
    float height = 0;
    std::optional<float> falloff = 20;
    std::optional<float> distance{};

    void reflect(Fields& fields) {
        fields.add(
            "mode", &mode,
            {.doc = "volumetric is lit and shadowed like the scene; distance sees only the open sky and the suns."});
        fields.add("extinction", &extinction,
                   {.doc = "How fast it dims light with distance, at and below its height.",
                    .unit = "1/m",
                    .min = 0,
                    .max = 1e3});
        fields.add("albedo", &albedo, detail::fog_albedo);
        fields.add("emission", &emission, detail::fog_emission);
        fields.add("anisotropy", &anisotropy,
                   {.doc = "0 scatters evenly, and more scatters forward.", .min = -0.95, .max = 0.95});
        fields.add("height", &height, {.doc = "The y above which it thins out.", .unit = "m", .min = -1e7, .max = 1e7});
        fields.add(
            "falloff", &falloff,
            {.doc = "The rise over which it thins by e; auto never thins.", .unit = "m", .min = 1e-3, .max = 1e7});
        fields.add("distance", &distance,
                   {.doc = "How far volumetric fog has lamps, shadows and volumes; auto fits the scene.",
                    .unit = "m",
                    .min = 1e-3,
                    .max = 1e6});
    }
};

/// The component that adds volumetric fog within a shape, which its entity's transform places.
struct FogVolume {
    FogShape shape = FogShape::box;
    glm::vec3 size{1};
    float extinction = 0.5F;
    glm::vec3 albedo{0.9F};
    glm::vec3 emission{0};
    float softness = 0.3F;

    void reflect(Fields& fields) {
        fields.add("shape", &shape, {.doc = "A sphere is stretched to the size."});
        fields.add("size", &size,
                   {.doc = "From side to side, in the entity's space.", .unit = "m", .min = 1e-6, .max = 1e7});
        fields.add("extinction", &extinction,
                   {.doc = "How fast it dims light with distance.", .unit = "1/m", .min = 0, .max = 1e3});
        fields.add("albedo", &albedo, detail::fog_albedo);
        fields.add("emission", &emission, detail::fog_emission);
        fields.add("softness", &softness,
                   {.doc = "The share of the way to its centre over which it fades in.", .min = 0, .max = 1});
    }
};

} // namespace gloam
