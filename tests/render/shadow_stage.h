#pragma once

#include "render/stage.h"

#include <glm/common.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace gloam::test {

/// Whether the way from `start` to `start + way` meets the box, grown by `margin`.
inline bool passes_through(const glm::dvec3& start, const glm::dvec3& way, const Bounds& box, double margin) {
    const glm::dvec3 a = (box.min - margin - start) / way;
    const glm::dvec3 b = (box.max + margin - start) / way;
    const glm::dvec3 enter = glm::min(a, b);
    const glm::dvec3 leave = glm::max(a, b);
    return std::max({enter.x, enter.y, enter.z, 0.0}) < std::min({leave.x, leave.y, leave.z, 1.0});
}

/// A white floor, and boxes that rays can be traced against.
class ShadowStage : public Stage, public testing::WithParamInterface<RasterMode> {
public:
    ShadowStage() {
        settings.raster.mode = GetParam();
        settings.shadows.resolution = 512;
        settings.shadows.atlas = 1024;
        size = {120, 80};
    }

    Entity add_box(const Bounds& box, const Material& material = {}) {
        boxes.push_back(box);
        return add(shapes::box(box.size()), material, {.position = box.center()});
    }

    /// Checks each floor pixel that is not within `margin(distance)` of a shadow's edge against a ray.
    void expect_shadows_of_rays(const std::function<glm::dvec3(const glm::dvec3&)>& way_to_light,
                                const std::function<double(double)>& margin) {
        settings.shadows.enabled = false;
        const HdrImage open = luminance();
        settings.shadows.enabled = true;
        const HdrImage image = luminance();
        int shadowed = 0;
        for_each_pixel([&](int x, int y) {
            const glm::dvec3 point = floor_point(x, y);
            const double distance = glm::distance(point, camera.eye);
            const auto is_blocked = [&](const glm::dvec3& way, double by) {
                return std::ranges::any_of(boxes,
                                           [&](const Bounds& box) { return passes_through(point, way, box, by); });
            };
            if (!(distance < 25 * scale) || glm::dot(point - camera.eye, camera.target - camera.eye) < 0 ||
                is_blocked(camera.eye - point, 0.01 * scale)) {
                return;
            }
            if (is_blocked(way_to_light(point), -margin(distance))) {
                EXPECT_EQ(image.at(x, y).r, 0) << "at " << x << ", " << y;
                shadowed += open.at(x, y).r > 0 ? 1 : 0;
            } else if (!is_blocked(way_to_light(point), margin(distance))) {
                EXPECT_NEAR(image.at(x, y).r, open.at(x, y).r, 0.005 * open.at(x, y).r) << "at " << x << ", " << y;
            }
        });
        EXPECT_GT(shadowed, 100);
    }

    /// The share of the light that reaches each pixel.
    HdrImage visibility(int frames = 1) {
        settings.shadows.enabled = false;
        const HdrImage open = luminance(frames);
        settings.shadows.enabled = true;
        HdrImage image = luminance(frames);
        std::ranges::transform(image.pixels, open.pixels, image.pixels.begin(), std::divides{});
        return image;
    }

    /// In pixels of one row that crosses a straight edge: the width of the penumbra of a disc that would blur it as
    /// much.
    static double penumbra_width(const HdrImage& visibility, int row) {
        // Across a disc of width 1, the integral of v (1 - v) is 64 / (45 pi^2).
        double sum = 0;
        for (int x = 0; x < visibility.size.width; ++x) {
            sum += visibility.at(x, row).r * (1 - visibility.at(x, row).r);
        }
        return sum * 45 * pi * pi / 64;
    }

    Entity floor = add_floor(lambertian(glm::vec3(1)), 60);
    std::vector<Bounds> boxes;
    double scale = 1; ///< Of the whole scene.
};

inline std::string mode_name(const testing::TestParamInfo<RasterMode>& test) {
    return std::string(choice_names(test.param)[static_cast<std::size_t>(test.param)]);
}

} // namespace gloam::test
