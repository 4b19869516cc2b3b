#include "render/sky/params.h"
#include "sky/outdoors.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace gloam::test {
namespace {

using namespace render;

using AtmosphereSky = Outdoors;
using TimeOfDay = Outdoors;

constexpr float lux = 100'000;

glm::dvec3 extinction_at(double altitude, double haze = 1) {
    return (glm::dvec3(gas_scattering) * std::exp(-altitude / gas_scale_height)) +
           (haze * glm::dvec3(haze_extinction) * std::exp(-altitude / haze_scale_height)) +
           (glm::dvec3(ozone_absorption) * std::max(1 - (std::abs(altitude - ozone_height) / ozone_half_width), 0.0));
}

/// To space, in even steps of 50 m.
glm::dvec3 transmittance(double altitude, const glm::dvec3& direction, double haze = 1) {
    constexpr double step = 0.05;
    glm::dvec3 depth(0);
    for (glm::dvec3 point = glm::dvec3(0, planet_radius + altitude, 0) + (direction * (step / 2));
         glm::length(point) < planet_radius + air_height; point += direction * step) {
        depth += extinction_at(glm::length(point) - planet_radius, haze) * step;
    }
    return glm::exp(-depth);
}

TEST_F(AtmosphereSky, DimsSunlightAndTheDiscAsANumericalIntegralDoes) {
    add_floor(lambertian(glm::vec3(1)), 1);
    settings.sky.lighting = false;
    Entity sun = scene.add(Sun{});
    for (const auto& [elevation, haze] : {std::pair(90.0, 1.0F), {20, 1}, {3, 1}, {20, 10}}) {
        const glm::dvec3 to_sun = toward(70, elevation);
        sun.set(Sun{.direction = -to_sun, .lux = lux});
        settings.sky.haze = haze;
        const glm::dvec3 arriving = transmittance(0, to_sun, haze) * double{lux};
        EXPECT_THAT(seen_toward(-up), is_within(0.01, arriving * to_sun.y / pi)) << elevation;
        EXPECT_THAT(seen_toward(to_sun), is_within(0.02, arriving / (pi * std::pow(glm::radians(0.53 / 2), 2))))
            << elevation;
    }
}

TEST_F(AtmosphereSky, ZenithIsSingleScatteringAndSomeMore) {
    const glm::dvec3 to_sun = toward(0, 40);
    scene.add(Sun{.direction = -to_sun, .lux = lux});
    settings.sky.haze = 0;
    settings.sky.ground = 0;
    glm::dvec3 once(0);
    glm::dvec3 depth(0);
    constexpr double step = 0.5;
    for (int index = 0; index < 160; ++index) {
        const double altitude = (index + 0.5) * step;
        const glm::dvec3 added = extinction_at(altitude, 0) * step;
        once += glm::dvec3(gas_scattering) * std::exp(-altitude / gas_scale_height) * step *
                transmittance(altitude, to_sun, 0) * glm::exp(-depth - (added / 2.0));
        depth += added;
    }
    once *= lux * 3 / (16 * pi) * (1 + (to_sun.y * to_sun.y));
    // Later orders add about the vertical optical depth: 0.06 in red, and 0.24 in blue.
    const glm::dvec3 gain = glm::dvec3(seen_toward(up)) / once;
    EXPECT_NEAR(gain.r, 1.1, 0.07);
    EXPECT_NEAR(gain.b, 1.35, 0.15);
}

TEST_F(AtmosphereSky, LightsTheGroundAsASumOverTheDrawnSky) {
    add_floor(lambertian(glm::vec3(1)), 0.1F);
    settings.sky.sun_disc = false;
    Entity sun = scene.add(Sun{});
    for (const auto& [elevation, coverage] : {std::pair(50.0, 0.0F), {-4, 0}, {30, 0.5F}}) {
        sun.set(Sun{.direction = -toward(100, elevation), .lux = lux});
        settings.clouds.coverage = coverage;
        settings.sky.lighting = false;
        const glm::vec3 sunlight = seen_toward(-up);
        settings.sky.lighting = true;
        const glm::vec3 skylight = seen_toward(-up) - sunlight;
        EXPECT_THAT(skylight, is_within(0.04, sum_of_drawn_sky())) << elevation;
    }
}

TEST_F(AtmosphereSky, VeilsDistantSurfacesWhetherOpaqueOrNot) {
    constexpr double distance = 5000;
    const Transform place{.position = {0, 2, -distance},
                          .rotation = glm::angleAxis(glm::radians(90.0F), glm::vec3(1, 0, 0))};
    Material sheet = glowing(glm::vec3(1000));
    add(shapes::plane({500, 500}), sheet, place);
    const glm::dvec3 passed = glm::exp(-extinction_at(0.002) * (distance - air_start) / 1000.0);
    EXPECT_THAT(seen_toward(toward(0, 0)), is_within(0.01, 1000.0 * passed));

    // In thin air, haze grows toward the sky's own horizon as the surface fades.
    scene.add(Sun{.direction = {1, -1, 0}, .lux = lux});
    const glm::vec3 opaque = seen_toward(toward(0, 0));
    const glm::dvec3 horizon = seen_toward(toward(180, 0));
    EXPECT_THAT(glm::dvec3(opaque) - (1000.0 * passed), is_within(0.15, horizon * (1.0 - passed)));

    MaterialData blended = sheet.data();
    blended.alpha_mode = AlphaMode::blend;
    blended.alpha = 0.5F;
    sheet.set(blended);
    EXPECT_THAT(seen_toward(toward(0, 0)), is_within(0.01, (glm::dvec3(opaque) + horizon) / 2.0));
}

TEST_F(AtmosphereSky, DoesNotGlowIndoors) {
    scene.add(Sun{.lux = lux});
    settings.sky.aerial_perspective = 100;
    add(shapes::box(glm::vec3(60)), glowing(glm::vec3(0), true));
    EXPECT_EQ(seen_toward(toward(0, 0)), glm::vec3(0));
}

TEST_F(AtmosphereSky, AddsASunOnlyWhenAskedAndHasStarsWithoutOne) {
    look(up, 20);
    size = {96, 96};
    const HdrImage night = luminance();
    const auto is_star = [](const glm::vec3& pixel) { return pixel.g > 4 * night_glow.g; };
    EXPECT_GT(count_pixels(night, is_star), 3U);
    EXPECT_LT(mean_of(night).g, 0.001);
    settings.sky.stars = false;
    EXPECT_EQ(count_pixels(luminance(), is_star), 0U);
    settings.sky.default_sun = true;
    EXPECT_GT(center().b, 1000);
}

TEST_F(TimeOfDay, PutsTheSunWhereSphericalTrigonometryDoes) {
    scene.add(Sun{}); // which the day's replaces
    const auto expect_sun = [&](const DaySettings& day, double declination, double hour) {
        settings.day = day;
        const double latitude = glm::radians(double{day.latitude});
        const double tilt = glm::radians(declination);
        const double angle = glm::radians(15 * (hour - 12));
        const double elevation =
            std::asin((std::sin(latitude) * std::sin(tilt)) + (std::cos(latitude) * std::cos(tilt) * std::cos(angle)));
        const double from_south =
            std::atan2(std::sin(angle), (std::cos(angle) * std::sin(latitude)) - (std::tan(tilt) * std::cos(latitude)));
        // Within the disc, so within 0.27 degrees.
        EXPECT_GT(seen_toward(toward(180 + glm::degrees(from_south) - day.north, glm::degrees(elevation))).r, 1e7)
            << day.date;
    };
    expect_sun({.hour = 12.0F, .latitude = 45, .date = 172}, 23.44, 12);
    expect_sun({.hour = 7.0F, .latitude = 10, .date = 80}, 0.1, 7);
    expect_sun({.hour = 16.5F, .latitude = -34, .north = 30, .date = 355}, -23.44, 16.5);
    expect_sun({.hour = 0.0F, .latitude = 80, .date = 172}, 23.44, 0);
    EXPECT_LT(seen_toward(up).r, 1e5);
    settings.day = {.hour = 12.0F, .rate = 1080, .date = 172};
    scene.update(10);
    expect_sun(settings.day, 23.44, 15);
    settings.day.rate = -1080;
    scene.update(20);
    expect_sun({.hour = 12.0F, .rate = -1080, .date = 172}, 23.44, 9);
}

TEST_F(TimeOfDay, ShowsTheMoonsPhaseAndLightsByIt) {
    add_floor(lambertian(glm::vec3(1)), 0.1F);
    settings.sky.stars = false;
    // On the equator at an equinox, the full moon is overhead at midnight.
    settings.day = {.hour = 0.0F, .latitude = 0, .date = 80, .moon_diameter = 8};
    const double full_lux = seen_toward(-up).g * pi;
    EXPECT_NEAR(full_lux, 0.27, 0.05);
    float sky = 0.02F;
    const auto is_lit = [&sky](const glm::vec3& pixel) { return pixel.g > 3 * sky; };
    look(up, 10);
    const auto disc = static_cast<double>(count_pixels(luminance(), is_lit));
    EXPECT_NEAR(disc, pi * std::pow(0.4 * size.width, 2), 50);

    // A waxing half moon is in the west by 21 h, lit from below, and 23 degrees north of the equator.
    settings.day.hour = 21.0F;
    settings.day.moon_phase = 0.25F;
    const double tilt = glm::radians(23.44);
    look({-std::cos(tilt) * std::sqrt(0.5), std::cos(tilt) * std::sqrt(0.5), -std::sin(tilt)}, 10);
    const HdrImage half = luminance();
    sky = half.at(0, 0).g;
    EXPECT_NEAR(static_cast<double>(count_pixels(half, is_lit)) / disc, 0.5, 0.06);
    EXPECT_TRUE(is_lit(half.at(16, 24)));
    EXPECT_FALSE(is_lit(half.at(16, 8)));
    EXPECT_LT(seen_toward(-up).g * pi, full_lux / 8);
}

TEST_F(TimeOfDay, FadesFromDayToMoonlightWithoutAStep) {
    add_floor(lambertian(glm::vec3(1)), 0.1F);
    size = {1, 1};
    settings.day = {.hour = 17.5F, .rate = 120, .latitude = 0, .date = 80};
    std::vector<double> stops;
    for (int step = 0; step < 60; ++step) { // of half a degree
        stops.push_back(std::log2(seen_toward(-up).g));
        scene.update(1);
    }
    for (std::size_t step = 2; step < stops.size(); ++step) {
        EXPECT_NEAR(stops[step] - stops[step - 1], stops[step - 1] - stops[step - 2], 0.3) << step;
    }
    // Civil twilight ends at about 3.4 lx.
    EXPECT_NEAR(stops[27] + std::log2(pi), std::log2(3.4), 1.5);
    EXPECT_GT(stops.front() - stops.back(), 15);
}

TEST_F(TimeOfDay, RealTimeFramesMatchStillsAtNoonAndOnTheDarkestNight) {
    add_floor(lambertian(glm::vec3(0.3F)));
    settings.clouds = {.coverage = 0.3F, .wind = glm::vec3(0)};
    settings.day = {.moon_phase = 0};
    settings.sky.stars = false;
    look(toward(0, 10), 40);
    size = {64, 64};
    for (const auto& [hour, exposure] : {std::pair(12.0F, 15.0F), {0, -10}, {12, 15}}) {
        settings.day.hour = hour;
        settings.post.exposure = exposure;
        const std::vector<double> black(std::size_t{64} * 64);
        const double live = mean_difference(live_frame(), black);
        const double still = mean_difference(greens(picture()), black);
        EXPECT_GT(still, 0.05) << hour;
        EXPECT_NEAR(live / still, 1, 0.03) << hour;
    }
}

TEST_F(TimeOfDay, DimsAGradientAndGivesItASun) {
    settings.sky.mode = SkyMode::gradient;
    settings.day = {.hour = 12.0F, .latitude = 0, .date = 80};
    EXPECT_GT(seen_toward(up).g, 1e8);
    const float by_day = seen_toward(toward(0, 45)).g;
    EXPECT_NEAR(by_day, settings.sky.color.g, 100);
    settings.day.hour = 0.0F;
    EXPECT_LT(seen_toward(toward(0, 45)).g, 1e-5 * by_day);
}

} // namespace
} // namespace gloam::test
