#include "render/sky/day.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <numbers>

namespace gloam::render {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double days_per_year = 365.2422;
constexpr double days_per_month = 29.53059;
constexpr double obliquity = glm::radians(23.44);
constexpr double full_moon_lux = 0.3;

/// Among the stars, with x toward the March equinox and z toward the north pole.
glm::dvec3 on_ecliptic(double longitude) {
    return {std::cos(longitude), std::sin(longitude) * std::cos(obliquity), std::sin(longitude) * std::sin(obliquity)};
}

double sun_longitude(double date) {
    constexpr double perihelion_date = 3.5;
    constexpr double perihelion_longitude = glm::radians(283.2);
    constexpr double eccentricity = 0.0167;
    const double anomaly = turn * (date - perihelion_date) / days_per_year;
    return perihelion_longitude + anomaly + (2 * eccentricity * std::sin(anomaly));
}

/// Relative to the full moon. Rough ground shades itself, so a half moon gives only a tenth.
double moon_brightness(double phase) {
    const double from_full = std::abs(std::remainder(phase - 0.5, 1.0)) * turn;
    return std::exp(-1.05 * from_full) * (1 + std::cos(from_full)) / 2;
}

} // namespace

Day day_at(const DaySettings& day, double seconds) {
    const double elapsed = day.hour ? seconds / 86'400 : 0;
    const double from_noon = (day.hour.value_or(0) / 24.0) - 0.5 + elapsed;
    const double longitude = sun_longitude(day.date + from_noon);
    const double phase = day.moon_phase + (elapsed / days_per_month);
    const glm::dvec3 sun = on_ecliptic(longitude);

    // Columns: where the equator crosses the meridian, east, and the pole.
    const double latitude = glm::radians(double{day.latitude});
    const glm::dmat3 local(0, std::cos(latitude), std::sin(latitude), 1, 0, 0, 0, std::sin(latitude),
                           -std::cos(latitude));
    const double on_meridian = std::atan2(sun.y, sun.x) + (turn * from_noon);
    const glm::dmat3 to_world = glm::mat3_cast(glm::angleAxis(glm::radians(double{day.north}), glm::dvec3(0, 1, 0))) *
                                local * glm::mat3_cast(glm::angleAxis(-on_meridian, glm::dvec3(0, 0, 1)));
    return {.sun = {.direction = -(to_world * sun), .lux = sun_lux},
            .moon = {.direction = -(to_world * on_ecliptic(longitude + (turn * phase))),
                     .lux = static_cast<float>(full_moon_lux * moon_brightness(phase))},
            .to_stars = glm::transpose(to_world)};
}

} // namespace gloam::render
