#include "render/shadows/cascades.h"
#include "render/stage.h"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

bool ray_hits(const glm::dvec3& start, const glm::dvec3& direction, const Bounds& box, double margin) {
    const glm::dvec3 a = (box.min - margin - start) / direction;
    const glm::dvec3 b = (box.max + margin - start) / direction;
    const glm::dvec3 enter = glm::min(a, b);
    const glm::dvec3 leave = glm::max(a, b);
    return std::max({enter.x, enter.y, enter.z, 0.0}) < std::min({leave.x, leave.y, leave.z});
}

class Shadows : public Stage, public testing::WithParamInterface<RasterMode> {
public:
    Shadows() {
        settings.raster.mode = GetParam();
        settings.shadows.resolution = 512;
        size = {120, 80};
        add_floor(lambertian(glm::vec3(1)), 60);
    }

    /// A sun under which the open floor reads 1.
    void add_sun(const glm::dvec3& direction) {
        to_sun = -glm::normalize(direction);
        scene.add(Sun{.direction = direction, .lux = static_cast<float>(pi / to_sun.y)});
    }

    Entity add_box(const Bounds& box, const Material& material = {}) {
        boxes.push_back(box);
        return add(shapes::box(box.size()), material, {.position = box.center()});
    }

    /// Checks each floor pixel that is not within `margin(distance)` of a shadow's edge against a ray.
    void expect_ray_traced_shadows(const std::function<double(double)>& margin) {
        const HdrImage image = luminance();
        int shadowed = 0;
        for_each_pixel([&](int x, int y) {
            const glm::dvec3 point = floor_point(x, y);
            const double distance = glm::distance(point, camera.eye);
            const auto is_blocked = [&](const glm::dvec3& direction, double by) {
                return std::ranges::any_of(boxes,
                                           [&](const Bounds& box) { return ray_hits(point, direction, box, by); });
            };
            if (!(distance < 25) || glm::dot(point - camera.eye, camera.target - camera.eye) < 0 ||
                is_blocked(camera.eye - point, 0.01)) {
                return;
            }
            if (is_blocked(to_sun, -margin(distance))) {
                EXPECT_EQ(image.at(x, y).r, 0) << "at " << x << ", " << y;
                ++shadowed;
            } else if (!is_blocked(to_sun, margin(distance))) {
                EXPECT_NEAR(image.at(x, y).r, 1, 0.005) << "at " << x << ", " << y;
            }
        });
        EXPECT_GT(shadowed, 100);
    }

    glm::dvec3 to_sun{};
    std::vector<Bounds> boxes;
};

INSTANTIATE_TEST_SUITE_P(Modes, Shadows, testing::Values(RasterMode::hardware, RasterMode::compute),
                         [](const auto& test) { return test.param == RasterMode::hardware ? "hardware" : "compute"; });

TEST_P(Shadows, FallWhereRaysSayWithAnyNumberOfCascades) {
    add_sun({1, -1.3, 0.2});
    add_box({{-2, 0, -25}, {-0.5, 2, 3}}); // a wall through all cascades
    camera = {.eye = {1.5, 1.5, 2}, .target = {0.5, 0, -4}};
    settings.shadows.distance = 30;
    for (int cascades = 1; cascades <= 4; ++cascades) {
        settings.shadows.cascades = cascades;
        SCOPED_TRACE(cascades);
        expect_ray_traced_shadows([&](double distance) { return cascades == 4 ? 0.03 * distance : 0.35; });
    }
}

TEST_P(Shadows, ComeFromBehindTheCameraAndFromFarAbove) {
    add_sun({0.001, -1, -1});
    add_box({{-2, 3, 1}, {-0.5, 4, 2}});
    add_box({{0.5, 300, 297}, {2, 301, 298}});
    camera = {.eye = {0, 2, 0}, .target = {0, 0, -2.5}};
    settings.shadows.distance = 10;
    expect_ray_traced_shadows([](double distance) { return 0.03 * distance; });
}

TEST_P(Shadows, ALowSunLeavesNoAcneAndNoGapAtTheFoot) {
    add_sun({1, -0.09, 0.1});
    add_box({{-1.5, -1, -0.5}, {-0.5, 1, 0.5}});
    camera = {.eye = {1, 1.5, 1.5}, .target = {0, 0, 0}};
    expect_ray_traced_shadows([](double distance) { return 0.03 * distance; });
}

TEST_P(Shadows, AMirroredBoxAndTheBackOfASheetCast) {
    add_sun({1, -1, 0.01});
    add_box({{-2, 0, -2}, {-1, 1, -0.5}}).set_transform({.position = {-1.5, 0.5, -1.25}, .scale = {-1, 1, 1}});
    Entity sheet = add(shapes::plane({1, 1}), {}, {.position = {-1, 1, 1}, .scale = {1, -1, 1}});
    const HdrImage image = luminance();
    const auto brightest_near = [&](const HdrImage& shown, const glm::dvec3& point) {
        float brightest = 0;
        for_each_pixel([&](int x, int y) {
            brightest = std::max(brightest, glm::distance(floor_point(x, y), point) < 0.25 ? shown.at(x, y).r : 0);
        });
        return brightest;
    };
    EXPECT_EQ(brightest_near(image, {-0.5, 0, -1.25}), 0);
    EXPECT_EQ(brightest_near(image, {0, 0, 1}), 0);

    MeshInstance instance = *sheet.get<MeshInstance>();
    instance.casts_shadows = false;
    sheet.set(instance);
    EXPECT_NEAR(brightest_near(luminance(), {0, 0, 1}), 1, 0.005);
}

TEST_P(Shadows, LightPassesTheHolesOfACutout) {
    add_sun({0, -1, 0});
    const TextureMap left_half{.texture = texture_of(2, {{0, 0, 0, 255}, {0, 0, 0, 0}}), .wrap_u = Wrap::clamp};
    add(shapes::plane({20, 20}), Material({.alpha_mode = AlphaMode::mask, .base_color_map = left_half}),
        {.position = {0, 10, 0}});
    boxes.push_back({{-10, 9, -10}, {0, 11, 10}});
    expect_ray_traced_shadows([](double) { return 0.2; });
}

TEST_P(Shadows, KeepStillAsTheCameraMoves) {
    add_sun({1, -2, 0.7});
    add(shapes::sphere(0.8F), {}, {.position = {-2.5, 5, -1.75}});
    settings.shadows = {.cascades = 1, .resolution = 64, .distance = 6};
    camera.lens.orthographic_height = 4;
    const HdrImage before = luminance();
    EXPECT_GT(count_pixels(before, [](const glm::vec3& pixel) { return pixel.r > 0.1 && pixel.r < 0.9; }), 200);

    // Three pixels, which is no whole number of texels.
    camera.eye.x = camera.target.x = 3 * 4.0 / size.height;
    const HdrImage after = luminance();
    for_each_pixel([&](int x, int y) {
        if (x >= 3) {
            EXPECT_NEAR(after.at(x - 3, y).r, before.at(x, y).r, 0.01);
        }
    });
}

TEST(Cascades, HoldAllThatTheCameraSeesOfTheScene) {
    Random random;
    for (int trial = 0; trial < 300; ++trial) {
        const double scale = std::exp(random.between(-4, 5));
        const Bounds scene{glm::dvec3(random.in_cube(-1, -0.01F)) * scale, glm::dvec3(random.in_cube(0, 1)) * scale};
        Camera camera{.eye = glm::dvec3(random.in_cube(-2, 2)) * scale,
                      .target = scene.center(),
                      .lens = {.fov = random.between(10, 150), .near_plane = static_cast<float>(scale / 1000)}};
        if (trial % 4 == 0) {
            camera.lens.orthographic_height = static_cast<float>(scale);
        }
        const render::Viewpoint viewpoint(camera, {200, 100}, {}, scene);
        const render::Cascades cascades = render::fit_cascades(
            viewpoint, scene, random.in_cube(-1, 1), {.cascades = 1 + trial % 4, .split = random.between(0, 1)}, 256);
        for (int sample = 0; sample < 100; ++sample) {
            const glm::dvec3 point = glm::mix(scene.min, scene.max, glm::dvec3(random.in_cube(0, 1))) - camera.eye;
            const glm::vec4 clip = viewpoint.view().to_clip * glm::vec4(point, 1);
            if (std::max({std::abs(clip.x), std::abs(clip.y), clip.z}) < clip.w) {
                const double depth = glm::dot(point, viewpoint.ahead());
                const auto cascade =
                    std::ranges::find_if(cascades.maps, [&](const auto& map) { return depth <= map.end; });
                ASSERT_NE(cascade, cascades.maps.end()) << trial;
                const glm::dvec3 place = cascades.to_sun * point;
                ASSERT_EQ(glm::clamp(place, cascade->min, cascade->max), place) << trial;
            }
        }
    }
}

} // namespace
} // namespace gloam::test
