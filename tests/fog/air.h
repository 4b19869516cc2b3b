#pragma once

#include "gi/rooms.h"

#include <cmath>
#include <functional>

namespace gloam::test {

/// Uniform fog in the dark, seen from the origin along -Z.
class Air : public Rooms {
public:
    struct Ray {
        glm::dvec3 origin;
        glm::dvec3 direction;

        [[nodiscard]] glm::dvec3 at(double distance) const { return origin + (direction * distance); }
        [[nodiscard]] double distance_to(double z) const { return (z - origin.z) / direction.z; }
    };

    Air() {
        settings.gi.mode = GiMode::off;
        settings.fog = {.mode = FogMode::volumetric, .extinction = 0.05F, .falloff = std::nullopt};
        camera = {};
        size = {96, 64};
    }

    /// For a camera that has not been turned.
    [[nodiscard]] Ray ray_of(int x, int y) const {
        const glm::dvec3 across = glm::dvec3(x + 0.5 - (size.width / 2.0), (size.height / 2.0) - y - 0.5, 0) /
                                  static_cast<double>(size.height);
        if (const std::optional<float> height = camera.lens.orthographic_height) {
            return {camera.eye + (across * double{*height}) - glm::dvec3(0, 0, camera.lens.near_plane), {0, 0, -1}};
        }
        return {camera.eye,
                glm::normalize((across * 2.0 * std::tan(camera.lens.fov * pi / 360)) - glm::dvec3(0, 0, 1))};
    }

    /// It faces the camera, and fills its view.
    Entity add_wall(double z, const Material& material) {
        return add_slab({{(2 * z) - 9, (2 * z) - 9, z - 0.01}, {9 - (2 * z), 9 - (2 * z), z}}, material);
    }

    [[nodiscard]] double phase(double cosine) const {
        const double g = settings.fog.anisotropy;
        return (1 - (g * g)) / (4 * pi * std::pow(1 + (g * g) - (2 * g * cosine), 1.5));
    }

    static double integral(double length, const std::function<double(double)>& value_at) {
        constexpr int steps = 600;
        double sum = 0;
        for (int step = 0; step < steps; ++step) {
            sum += value_at(length * (step + 0.5) / steps);
        }
        return sum * length / steps;
    }

    /// The largest error of the green channel, as a share of what is expected. A pixel that expects NaN is passed over.
    double worst_error(const std::function<double(const Ray&)>& expected, int spacing = 3) {
        const HdrImage image = luminance();
        constexpr int border = 3; // where the blur has only one side
        double worst = 0;
        int checked = 0;
        for (int y = border; y < size.height - border; y += spacing) {
            for (int x = border; x < size.width - border; x += spacing) {
                if (const double wanted = expected(ray_of(x, y)); !std::isnan(wanted)) {
                    worst = std::max(worst, std::abs((image.at(x, y).g / wanted) - 1));
                    ++checked;
                }
            }
        }
        EXPECT_GT(checked, 10);
        RecordProperty("error " + std::to_string(++errors_), std::to_string(worst));
        return worst;
    }

private:
    int errors_ = 0;
};

} // namespace gloam::test
