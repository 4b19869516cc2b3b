#pragma once

// Where the texels of a panorama lie on the sphere. common/sky.glsl has the way back.

#include <gloam/image.h>

#include <cmath>
#include <numbers>

namespace gloam::render {

inline glm::vec3 texel_direction(Size size, int x, int y) {
    const double around = (((x + 0.5) / size.width) - 0.5) * 2 * std::numbers::pi;
    const double down = (y + 0.5) / size.height * std::numbers::pi;
    return {std::sin(down) * std::sin(around), std::cos(down), -std::sin(down) * std::cos(around)};
}

inline double texel_solid_angle(Size size, int y) {
    const double step = std::numbers::pi / size.height;
    return (std::cos(y * step) - std::cos((y + 1) * step)) * 2 * std::numbers::pi / size.width;
}

inline double luminance_of(const glm::dvec3& color) {
    return (0.2126 * color.r) + (0.7152 * color.g) + (0.0722 * color.b);
}

inline double mean_luminance(const HdrImage& image) {
    double sum = 0;
    for (int y = 0; y < image.size.height; ++y) {
        const double solid_angle = texel_solid_angle(image.size, y);
        for (int x = 0; x < image.size.width; ++x) {
            sum += luminance_of(image.at(x, y)) * solid_angle;
        }
    }
    return sum / (4 * std::numbers::pi);
}

} // namespace gloam::render
