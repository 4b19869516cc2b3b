#pragma once

#include "render/stage.h"

#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <numeric>

namespace gloam::test {

/// Azimuth runs from north through east. Both are in degrees.
inline glm::dvec3 toward(double azimuth, double elevation) {
    const double flat = std::cos(glm::radians(elevation));
    return {flat * std::sin(glm::radians(azimuth)), std::sin(glm::radians(elevation)),
            -flat * std::cos(glm::radians(azimuth))};
}

inline glm::vec3 mean_of(const HdrImage& image) {
    return std::reduce(image.pixels.begin(), image.pixels.end()) / static_cast<float>(image.pixels.size());
}

/// An atmosphere with no sun yet.
class Outdoors : public Stage {
public:
    Outdoors() {
        settings.quality = Quality::low;
        settings.sky = {.mode = SkyMode::atmosphere, .default_sun = false};
        settings.shadows.enabled = false;
        settings.post = {.anti_aliasing = AntiAliasing::none,
                         .render_scale = 1.0F,
                         .bloom = {.enabled = false},
                         .flare = {.enabled = false},
                         .tone_mapper = ToneMapper::none,
                         .dither = false};
        size = {33, 33};
    }

    void look(const glm::dvec3& direction, float fov) {
        camera = {.eye = eye,
                  .target = eye + direction,
                  .up = std::abs(direction.y) > 0.99 ? glm::dvec3(0, 0, -1) : glm::dvec3(0, 1, 0),
                  .lens = {.fov = fov}};
    }

    glm::vec3 seen_toward(const glm::dvec3& direction) {
        look(direction, 0.1F);
        return center();
    }

    /// The drawn sky, summed by the cosine to the zenith over five faces of a cube: what white ground should read.
    glm::dvec3 sum_of_drawn_sky() {
        glm::dvec3 sum(0);
        for (const glm::dvec3& ahead : {toward(0, 90), toward(0, 0), toward(90, 0), toward(180, 0), toward(270, 0)}) {
            look(ahead, 90);
            const HdrImage face = luminance();
            for_each_pixel([&](int x, int y) {
                const glm::dvec2 across = ((glm::dvec2(x, y) + 0.5) * 2.0 / static_cast<double>(size.width)) - 1.0;
                const double height = ahead.y > 0.5 ? 1 : std::max(-across.y, 0.0);
                sum += glm::dvec3(face.at(x, y)) * height / std::pow(1 + glm::dot(across, across), 2);
            });
        }
        return sum * 4.0 / (pi * size.width * size.height);
    }

    /// The green of one real-time frame, from 0 to 1.
    std::vector<double> live_frame() {
        renderer.resize(size);
        renderer.draw(scene, camera);
        return greens(renderer.picture());
    }

    static std::vector<double> greens(const Image& image) {
        std::vector<double> values;
        values.reserve(image.pixels.size());
        for (const glm::u8vec4& pixel : image.pixels) {
            values.push_back(glm::convertSRGBToLinear(glm::vec3(pixel) / 255.0F).g);
        }
        return values;
    }

    glm::dvec3 eye{0, 2, 0};
    const glm::dvec3 up{0, 1, 0};
};

inline double mean_difference(const std::vector<double>& a, const std::vector<double>& b) {
    const auto apart = [](double first, double second) { return std::abs(first - second); };
    return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus{}, apart) /
           static_cast<double>(a.size());
}

/// In each channel.
inline auto is_within(double share, const glm::dvec3& expected) {
    return testing::ResultOf(
        "share of " + testing::PrintToString(expected),
        [expected](const glm::dvec3& actual) { return actual / expected; },
        testing::Truly([share](const glm::dvec3& ratio) {
            return glm::all(glm::lessThanEqual(glm::abs(ratio - 1.0), glm::dvec3(share)));
        }));
}

} // namespace gloam::test
