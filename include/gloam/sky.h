#pragma once

// What surrounds a scene: the sky, its clouds and the time of day.

#include <gloam/reflect.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace gloam {

/// One colour, three, an image, or air that scatters the sun.
enum class SkyMode { automatic, none, uniform, gradient, hdri, atmosphere };
std::span<const std::string_view> choice_names(SkyMode);

/// The backdrop, and the light that it gives.
struct SkySettings {
    SkyMode mode = SkyMode::automatic;
    glm::vec3 color{1500, 3000, 7000};
    glm::vec3 horizon{6500, 7500, 9000};
    float ground = 0.3F;
    std::filesystem::path hdri{};
    float hdri_scale = 1;
    float hdri_rotation = 0;
    bool hdri_sun = true;
    bool lighting = true;
    bool sun_disc = true;
    bool default_sun = true;
    float haze = 1;
    float aerial_perspective = 1;
    bool stars = true;

    void reflect(Fields& fields) {
        fields.add("mode", &mode,
                   {.doc = "What surrounds the scene; none is black. auto is hdri if that is set, else atmosphere at a "
                           "day.hour, else gradient."});
        fields.add("color", &color,
                   {.doc = "All of a uniform sky, or a gradient's zenith.",
                    .unit = "cd/m2",
                    .min = 0,
                    .max = 1e9,
                    .is_color = true});
        fields.add("horizon", &horizon,
                   {.doc = "A gradient's horizon.", .unit = "cd/m2", .min = 0, .max = 1e9, .is_color = true});
        fields.add(
            "ground", &ground,
            {.doc =
                 "A gradient's brightness below the horizon, relative to it; or the albedo of an atmosphere's ground.",
             .min = 0,
             .max = 1});
        fields.add("hdri", &hdri, {.doc = "A panorama, or a folder of six faces, or one of those faces."});
        fields.add("hdri_scale", &hdri_scale,
                   {.doc = "What a value of 1 in that image is.", .unit = "cd/m2", .min = 0, .max = 1e9});
        fields.add("hdri_rotation", &hdri_rotation,
                   {.doc = "Turns it anticlockwise, seen from above.", .unit = "degrees", .min = -360, .max = 360});
        fields.add("hdri_sun", &hdri_sun, {.doc = "Take its sun, if it has one, out of it to cast shadows."});
        fields.add("lighting", &lighting, {.doc = "The sky lights the scene; otherwise it is only a backdrop."});
        fields.add("sun_disc", &sun_disc, {.doc = "Draw each sun, and the moon, in the sky."});
        fields.add(
            "default_sun", &default_sun,
            {.doc = "A gradient adds a sun while the scene has no lights, and an atmosphere while it has no sun."});
        fields.add("haze", &haze,
                   {.doc = "An atmosphere's dust and droplets, relative to a clear day's.", .min = 0, .max = 100});
        fields.add("aerial_perspective", &aerial_perspective,
                   {.doc = "How much an atmosphere veils distant surfaces; 1 is true to life.", .min = 0, .max = 1000});
        fields.add("stars", &stars, {.doc = "An atmosphere has stars behind it."});
    }
};

/// A layer of volumetric clouds, in front of any sky.
struct CloudSettings {
    float coverage = 0;
    float height = 1500;
    float thickness = 1200;
    float density = 1;
    glm::vec3 wind{10, 1, 4};
    int seed = 0;
    bool shadows = true;

    void reflect(Fields& fields) {
        fields.add("coverage", &coverage, {.doc = "The share of the sky overhead that they hide.", .min = 0, .max = 1});
        fields.add("height", &height, {.doc = "Of their base, above y = 0.", .unit = "m", .min = 10, .max = 20000});
        fields.add("thickness", &thickness,
                   {.doc = "From their base to their highest tops. Their width follows it.",
                    .unit = "m",
                    .min = 10,
                    .max = 10000});
        fields.add("density", &density, {.doc = "Relative to fair-weather cumulus.", .min = 0.01, .max = 10});
        fields.add("wind", &wind,
                   {.doc = "Their velocity; y is how fast billows rise through them.",
                    .unit = "m/s",
                    .min = -1e4,
                    .max = 1e4});
        fields.add("seed", &seed, {.doc = "Picks their shapes.", .min = 0, .max = 1e6});
        fields.add("shadows", &shadows, {.doc = "They shade the scene from the sun."});
    }
};

/// A sun, moon and stars that follow the scene's clock, in place of its own suns. North is -Z and east is +X.
struct DaySettings {
    std::optional<float> hour{};
    float rate = 0;
    float latitude = 45;
    float north = 0;
    int date = 140;
    float moon_phase = 0.5F;
    float moon_diameter = 0.52F;

    void reflect(Fields& fields) {
        fields.add(
            "hour", &hour,
            {.doc = "Solar time, from which the day runs on whenever this changes; auto keeps the scene's own suns.",
             .unit = "h",
             .min = 0,
             .max = 24});
        fields.add(
            "rate", &rate,
            {.doc = "Seconds of the day in each of the scene's; below 0 it runs backwards.", .min = -1e7, .max = 1e7});
        fields.add("latitude", &latitude, {.doc = "North of the equator.", .unit = "degrees", .min = -90, .max = 90});
        fields.add(
            "north", &north,
            {.doc = "Turns north from -Z anticlockwise, seen from above.", .unit = "degrees", .min = -360, .max = 360});
        fields.add("date", &date, {.doc = "The day of the year.", .min = 1, .max = 366});
        fields.add("moon_phase", &moon_phase, {.doc = "0 and 1 are new, and 0.5 is full.", .min = 0, .max = 1});
        fields.add("moon_diameter", &moon_diameter,
                   {.doc = "How large the moon is drawn.", .unit = "degrees", .min = 0, .max = 30});
    }
};

} // namespace gloam
