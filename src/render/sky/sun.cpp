#include "render/sky/sun.h"

#include "render/sky/equirect.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace gloam::render {
namespace {

/// A photographed sun spreads this far through lens and haze.
constexpr double sun_radius = glm::radians(5.0);
/// A source that is as bright out to here is a lamp or a window, and its shadows should be soft.
constexpr double surroundings_radius = glm::radians(15.0);
/// Times the panorama's mean: what stays behind where the sun was.
constexpr double ceiling_per_mean = 12;
constexpr double least_share_of_light = 0.05;
constexpr double most_surroundings_per_sun = 0.25;

} // namespace

std::optional<Sun> take_sun(HdrImage& panorama) {
    const Size size = panorama.size;
    const auto peak = std::ranges::max_element(panorama.pixels, {}, luminance_of) - panorama.pixels.begin();
    const auto peak_row = static_cast<int>(peak / size.width);
    const glm::vec3 toward_peak = texel_direction(size, static_cast<int>(peak % size.width), peak_row);
    const double mean = mean_luminance(panorama);
    const double ceiling = ceiling_per_mean * mean;

    glm::dvec3 illuminance(0);
    glm::dvec3 toward_sun(0);
    double surroundings = 0;
    std::vector<glm::vec3*> texels;
    const int rows = static_cast<int>(surroundings_radius / std::numbers::pi * size.height) + 1;
    for (int y = std::max(peak_row - rows, 0); y <= std::min(peak_row + rows, size.height - 1); ++y) {
        for (int x = 0; x < size.width; ++x) {
            glm::vec3& texel = panorama.at(x, y);
            if (luminance_of(texel) <= ceiling) {
                continue;
            }
            const glm::dvec3 excess =
                glm::dvec3(texel) * (1 - (ceiling / luminance_of(texel))) * texel_solid_angle(size, y);
            const glm::vec3 direction = texel_direction(size, x, y);
            if (glm::dot(direction, toward_peak) > std::cos(sun_radius)) {
                illuminance += excess;
                toward_sun += glm::dvec3(direction) * luminance_of(excess);
                texels.push_back(&texel);
            } else if (glm::dot(direction, toward_peak) > std::cos(surroundings_radius)) {
                surroundings += luminance_of(excess);
            }
        }
    }
    const double lux = luminance_of(illuminance);
    if (lux <= least_share_of_light * 4 * std::numbers::pi * mean || surroundings > most_surroundings_per_sun * lux) {
        return std::nullopt;
    }
    for (glm::vec3* texel : texels) {
        *texel *= static_cast<float>(ceiling / luminance_of(*texel));
    }
    // The directions to an even disc have a mean whose length is halfway from the cosine of its radius to 1.
    const double radius = std::acos(std::min((2 * glm::length(toward_sun) / lux) - 1, 1.0));
    return Sun{.direction = -glm::normalize(toward_sun),
               .color = illuminance / lux,
               .lux = static_cast<float>(lux),
               .angular_diameter = static_cast<float>(glm::degrees(2 * radius))};
}

} // namespace gloam::render
