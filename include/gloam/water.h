#pragma once

// Seas, lakes and pools.

#include <gloam/reflect.h>

#include <optional>

namespace gloam {

class Scene;

/// The component that fills a level rectangle with water, up to its entity's origin. The entity's transform moves it,
/// turns it about Y and scales its sides.
struct Water {
    std::optional<float> width{};
    std::optional<float> length{};
    std::optional<float> depth{};

    glm::vec3 color{0.004F, 0.03F, 0.05F};
    glm::vec3 absorption{0.45F, 0.09F, 0.06F};
    float foam = 0.3F;
    float whitecaps = 0;
    float caustics = 1;

    float wave_height = 0.3F;
    float wave_length = 9;
    float wave_direction = 0;
    float wave_spread = 50;
    float choppiness = 0.7F;
    std::optional<float> ripple_slope{};
    int seed = 0;

    glm::vec3 current{0};
    float density = 1000;
    float drag = 1;

    bool operator==(const Water&) const = default;

    void reflect(Fields& fields) {
        fields.add("width", &width, {.doc = "Along X; auto has no end.", .unit = "m", .min = 1e-3, .max = 1e6});
        fields.add("length", &length, {.doc = "Along Z; auto has no end.", .unit = "m", .min = 1e-3, .max = 1e6});
        fields.add("depth", &depth,
                   {.doc = "How far down it reaches; auto has no end.", .unit = "m", .min = 1e-3, .max = 1e6});
        fields.add(
            "color", &color,
            {.doc = "Where it is too deep to see through, as of a matte paint.", .min = 0, .max = 1, .is_color = true});
        fields.add(
            "absorption", &absorption,
            {.doc = "Red, green and blue light fade by exp(-this * distance).", .unit = "1/m", .min = 0, .max = 1e3});
        fields.add("foam", &foam,
                   {.doc = "How far foam reaches from shores and objects.", .unit = "m", .min = 0, .max = 100});
        fields.add("whitecaps", &whitecaps, {.doc = "How much foam the crests carry.", .min = 0, .max = 1});
        fields.add("caustics", &caustics,
                   {.doc = "How strongly ripples focus the sun on what lies below.", .min = 0, .max = 1});
        fields.add("wave_height", &wave_height,
                   {.doc = "Of the larger waves, from trough to crest. At most a tenth of their length counts.",
                    .unit = "m",
                    .min = 0,
                    .max = 100});
        fields.add("wave_length", &wave_length,
                   {.doc = "Between their crests. It also sets their speed.", .unit = "m", .min = 0.1, .max = 1e3});
        fields.add("wave_direction", &wave_direction,
                   {.doc = "Where they travel, from +X toward -Z.", .unit = "degrees", .min = -360, .max = 360});
        fields.add("wave_spread", &wave_spread,
                   {.doc = "How far they stray to each side of that.", .unit = "degrees", .min = 0, .max = 180});
        fields.add("choppiness", &choppiness, {.doc = "Sharpens crests and widens troughs.", .min = 0, .max = 1});
        fields.add("ripple_slope", &ripple_slope,
                   {.doc = "The typical slope of the fine ripples; auto follows the wind.", .min = 0, .max = 1});
        fields.add("seed", &seed, {.doc = "Picks another pattern of waves.", .min = 0, .max = 1e6});
        fields.add("current", &current,
                   {.doc = "Carries waves, foam and bodies. Y is ignored.", .unit = "m/s", .min = -100, .max = 100});
        fields.add("density", &density,
                   {.doc = "Lighter bodies float; 0 leaves bodies alone.", .unit = "kg/m3", .min = 0, .max = 1e5});
        fields.add("drag", &drag, {.doc = "Multiplies its hold on moving bodies.", .min = 0, .max = 100});
    }
};

/// A point on the surface of some water.
struct WaterSurface {
    double height = 0; ///< Its Y in the world, in metres.
    glm::vec3 normal{0, 1, 0};
    glm::vec3 velocity{0}; ///< Of the water there, in m/s.
};

/// The surface now, straight above `position` if that is in water, and otherwise the nearest straight below it.
/// Throws `Error` for NaN or infinity.
[[nodiscard]] std::optional<WaterSurface> water_at(const Scene& scene, const glm::dvec3& position);

/// Rings that spread from a place. They are seen, but lift nothing.
struct Ripple {
    float size = 0.2F;
    float strength = 0.5F;

    void reflect(Fields& fields) {
        fields.add("size", &size, {.doc = "The radius of what made it.", .unit = "m", .min = 0.01, .max = 100});
        fields.add("strength", &strength, {.doc = "Above 0.5 it leaves foam.", .min = 0, .max = 1});
    }
};

/// Starts a ripple on the surface that `water_at` finds, and returns whether there is one. Throws `Error` for a value
/// out of range.
bool add_ripple(Scene& scene, const glm::dvec3& position, const Ripple& ripple = {});

} // namespace gloam
