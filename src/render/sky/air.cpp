#include "render/sky/air.h"

#include "render/sky/params.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::render {

vec3 ground_transmittance(float height, float haze) {
    constexpr int steps = 64;
    constexpr float setting_width = 0.005F;
    const double radius = planet_radius;
    const double along = radius * std::max(height, 0.0F);
    const double whole = std::sqrt((along * along) + (air_height * ((2 * radius) + air_height))) - along;
    glm::dvec3 depth(0);
    for (int step = 0; step < steps; ++step) {
        const double share = (step + 0.5) / steps;
        const double distance = whole * share * share;
        const double altitude = std::sqrt((radius * radius) + (distance * (distance + (2 * along)))) - radius;
        const double ozone = std::max(1 - (std::abs(altitude - ozone_height) / ozone_half_width), 0.0);
        const glm::dvec3 extinction = (glm::dvec3(gas_scattering) * std::exp(-altitude / gas_scale_height)) +
                                      (glm::dvec3(haze_extinction * haze) * std::exp(-altitude / haze_scale_height)) +
                                      (glm::dvec3(ozone_absorption) * ozone);
        depth += extinction * (2 * share * whole / steps);
    }
    return vec3(glm::exp(-depth)) * glm::smoothstep(-setting_width, setting_width, height);
}

float skylight_per_lux(float height) {
    constexpr float at_sunset = 0.006F;
    if (height < 0) {
        return at_sunset * std::exp(height * (36 - (120 * height)));
    }
    return at_sunset + (0.1F * height / (height + 0.4F));
}

} // namespace gloam::render
