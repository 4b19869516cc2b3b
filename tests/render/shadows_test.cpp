// The shadows of suns.

#include "render/shadow_stage.h"
#include "render/shadows/cascades.h"
#include "render/shadows/outline.h"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

class Shadows : public ShadowStage {
public:
    /// A sun under which the open floor reads 1.
    Entity add_sun(const glm::dvec3& direction, float angular_diameter = 0.53F) {
        to_sun = -glm::normalize(direction);
        return scene.add(Sun{
            .direction = direction, .lux = static_cast<float>(pi / to_sun.y), .angular_diameter = angular_diameter});
    }

    void expect_ray_traced_shadows(const std::function<double(double)>& margin) {
        expect_shadows_of_rays([this](const glm::dvec3&) { return to_sun * 1e9; }, margin);
    }

    glm::dvec3 to_sun{};
};

INSTANTIATE_TEST_SUITE_P(Modes, Shadows, testing::Values(RasterMode::hardware, RasterMode::compute), mode_name);

TEST_P(Shadows, FallOnWhatAPlayerHolds) {
    add_sun({0, -1, 0}, 0);
    add(shapes::box({2, 0.1F, 4}), lambertian(glm::vec3(1)), {.position = {-1, 3, 0}});
    Entity figure = scene.add(Transform{});
    figure.set(Character{});
    Player player(scene, figure, {.view = PlayerView::first_person});
    player.set_aim({0, -0.5, -1});
    // White, where all else in view is black.
    add(shapes::plane({9, 9}), lambertian(glm::vec3(0)), {.position = {0, 0.1, 0}});
    player.hold(add(shapes::plane({1, 1}), lambertian(glm::vec3(1))),
                {.position = {0, 0, -1}, .rotation = glm::angleAxis(std::atan(0.5F), glm::vec3(1, 0, 0))});
    scene.update(1.0 / 60);
    camera = player.camera();
    const HdrImage image = luminance();
    EXPECT_NEAR(image.at(size.width * 3 / 10, size.height / 2).g, 0, 0.01);
    EXPECT_NEAR(image.at(size.width * 7 / 10, size.height / 2).g, 1, 0.01);
}

TEST_P(Shadows, FallWhereRaysSayWithAnyCascadesBlendAndFilter) {
    add_sun({1, -1.3, 0.2});
    add_box({{-2, 0, -25}, {-0.5, 2, 3}}); // a wall through all cascades
    camera = {.eye = {1.5, 1.5, 2}, .target = {0.5, 0, -4}};
    settings.shadows.distance = 30;
    for (int choice = 0; choice < 16; ++choice) {
        SCOPED_TRACE(choice);
        settings.shadows.cascades = 1 + (choice / 4);
        settings.shadows.blend = choice % 2 == 0 ? 0 : 0.3F;
        settings.shadows.filter = choice % 4 < 2 ? ShadowFilter::pcf : ShadowFilter::pcss;
        expect_ray_traced_shadows([&](double distance) { return choice >= 12 ? 0.05 * distance : 0.35; });
    }
}

TEST_P(Shadows, NoPenumbraComesThroughAWallToBumpsOnItsDarkSide) {
    add_sun({0, -0.5, 1}, 3);
    for (int post = -4; post <= 4; ++post) {
        add_box({{post - 0.25, 0, -21}, {post + 0.25, 16, -20}});
    }
    MeshData wall = shapes::box({12, 8, 0.3});
    std::ranges::fill(wall.normals, glm::normalize(glm::vec3(0, 1, 0.2)));
    add(wall, {}, {{0, 4, 0}});
    camera = {.eye = {0, 2, 4}, .target = {0, 2, 0}, .lens = {.fov = 30}};
    settings.shadows.distance = 30;
    for (const glm::vec3& pixel : luminance().pixels) {
        ASSERT_EQ(pixel, glm::vec3(0));
    }
}

TEST_P(Shadows, ReachTheCornersOfAWideView) {
    add_sun({0.3, -1, 0.2});
    add_box({{-25, 3, -25}, {25, 4, -1}});
    camera = {.eye = {0, 1.5, 0}, .target = {0, 0, -1}, .lens = {.fov = 150}};
    settings.shadows.distance = 30;
    expect_ray_traced_shadows([](double distance) { return 0.3 * distance; });
}

TEST_P(Shadows, PenumbraeHaveTheirGeometricWidth) {
    constexpr float degrees = 3;
    add_sun({0, -1, 0}, degrees);
    settings.shadows.resolution = 1024;
    size = {400, 3};
    camera = {.eye = {0, 0.3, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}, .lens = {.orthographic_height = 0.015F}};
    settings.shadows.distance = 1;
    Entity slab = add(shapes::box({4, 0.001, 4}), {});
    add(shapes::box(), {}, {{20, 40, 0}}); // widens the search for blockers
    for (const double height : {0.7, 2.5, 9.0}) {
        slab.set_position({-2, height, 0});
        const double expected = 2 * height * std::tan(glm::radians(degrees) / 2);
        EXPECT_NEAR(penumbra_width(luminance(), 1) * 0.005, expected, 0.1 * expected) << height;
    }
}

TEST_P(Shadows, AFenceIsAsSoftInEveryCascade) {
    constexpr float degrees = 6;
    constexpr double height = 5;
    add_sun({0, -1, 0}, degrees);
    add(shapes::box({4, 0.001, 60}), {}, {{-2, height, 0}});
    settings.shadows.resolution = 1024;
    settings.shadows.distance = 20;
    size = {300, 200};
    camera = {.eye = {0, 2, 0}, .target = {0, 0, -3}};
    const HdrImage image = luminance();
    const double expected = 2 * height * std::tan(glm::radians(degrees) / 2);
    for (int y = 22; y < size.height; ++y) {
        const double pixel = glm::distance(floor_point(0, y), floor_point(1, y));
        if (floor_point(0, y).z > -12 && floor_point(0, y).z < 0) {
            // Only the part of the row that is near this edge.
            HdrImage row{{size.width, 1}, {&image.at(0, y), &image.at(0, y) + size.width}};
            for (int x = 0; x < size.width; ++x) {
                row.at(x, 0) *= floor_point(x, y).x > -2 ? 1.0F : 0.0F;
            }
            ASSERT_NEAR(penumbra_width(row, 0) * pixel, expected, 0.2 * expected) << y;
        }
    }
}

TEST_P(Shadows, TheKernelSetsTheWidthOfAnEvenEdge) {
    add_sun({0, -1, 0}, 20);
    add(shapes::box({4, 0.001, 4}), {}, {{-2, 2, 0}});
    settings.shadows = {.cascades = 1, .resolution = 128, .distance = 1, .filter = ShadowFilter::pcf};
    size = {400, 3};
    camera = {.eye = {0, 0.3, 0}, .target = {0, 0, 0}, .up = {0, 0, -1}, .lens = {.orthographic_height = 0.015F}};
    for (int kernel = 1; kernel <= 7; ++kernel) {
        settings.shadows.kernel = kernel;
        const double texel = std::hypot(2, 0.98) / (128 - kernel - 5);
        const auto partly_lit =
            count_pixels(luminance(), [](const glm::vec3& it) { return it.r > 0 && it.r < 0.9995; });
        EXPECT_NEAR(static_cast<double>(partly_lit) / 3 * 0.005, kernel * texel, 0.01) << kernel;
    }
}

TEST_P(Shadows, CascadesBlendWithoutAStep) {
    add_sun({0, -1, 0}, 0);
    add(shapes::box({4, 0.001, 60}), {}, {{-2, 5, 0}});
    settings.shadows = {.cascades = 3, .resolution = 64, .distance = 16};
    size = {200, 400};
    camera = {.eye = {0, 2, 0}, .target = {0, 0, -3}};
    const auto largest_step = [&] {
        const HdrImage image = luminance();
        double largest = 0;
        for (int y = 100; y + 1 < size.height; ++y) {
            double change = 0;
            for (int x = 90; x < 110; ++x) {
                change += std::abs(image.at(x, y).r - image.at(x, y + 1).r);
            }
            largest = std::max(largest, change);
        }
        return largest;
    };
    const double blended = largest_step();
    settings.shadows.blend = 0;
    EXPECT_LT(blended, largest_step() / 4);
}

TEST_P(Shadows, ContactShadowsShowWhatTheMapsMiss) {
    add_sun({1, -0.6, 0}, 0);
    settings.shadows = {.cascades = 1, .resolution = 256, .distance = 6};
    camera = {.eye = {0, 0.5, 0.3}, .target = {0, 0, 0}};
    Entity crumb = add(shapes::box({0.06, 0.04, 0.06}), lambertian(glm::vec3(1)), {{0, 0.02, 0}});
    const auto darkness = [&] {
        const HdrImage image = visibility();
        int dark = 0;
        for_each_pixel([&](int x, int y) {
            const glm::dvec3 point = floor_point(x, y);
            if (image.at(x, y).r < 0.3) {
                EXPECT_TRUE(point.x > 0.02 && point.x < 0.11 && std::abs(point.z) < 0.06) << x << ", " << y;
                ++dark;
            }
        });
        return dark;
    };
    EXPECT_GT(darkness(), 10);
    settings.shading.path = ShadingPath::forward;
    EXPECT_GT(darkness(), 10);
    settings.shadows.contact = false;
    EXPECT_EQ(darkness(), 0);
    settings.shadows.contact = true;
    crumb.set(MeshInstance{.mesh = crumb.get<MeshInstance>()->mesh, .casts_shadows = false});
    EXPECT_EQ(darkness(), 0);
}

TEST_P(Shadows, ACoarseSphereDoesNotShadeItself) {
    add_sun({1, -0.5, 0.2}, 0);
    floor.destroy();
    add(shapes::sphere(1.5F, 12), lambertian(glm::vec3(1)));
    const HdrImage image = luminance();
    settings.shadows.enabled = false;
    const HdrImage open = luminance();
    for_each_pixel([&](int x, int y) { EXPECT_NEAR(image.at(x, y).r, open.at(x, y).r, 0.05) << x << ", " << y; });
}

TEST_P(Shadows, ComeFromBehindTheCameraAndFromFarAbove) {
    add_sun({0.001, -1, -1}, 0);
    add_box({{-2, 3, 1}, {-0.5, 4, 2}});
    add_box({{0.5, 300, 297}, {2, 301, 298}});
    camera = {.eye = {0, 2, 0}, .target = {0, 0, -2.5}};
    settings.shadows.distance = 10;
    expect_ray_traced_shadows([](double distance) { return 0.03 * distance; });
}

TEST_P(Shadows, LeaveNoAcneAndNoGapAtTheFootAtAnyAngleAndScale) {
    settings.shadows.resolution = 1024;
    for (const double times : {1.0, 0.001, 1000.0}) {
        for (const double fall : {0.05, 0.3, 1.0}) {
            SCOPED_TRACE(testing::Message() << times << ' ' << fall);
            scale = times;
            boxes.clear();
            floor.set_transform({.scale = glm::vec3(static_cast<float>(scale))});
            Entity sun = add_sun({1, -fall, 0.1});
            Entity box = add_box({glm::dvec3(-1.5, -1, -0.5) * scale, glm::dvec3(-0.5, 1, 0.5) * scale});
            camera = {.eye = glm::dvec3(1, 1.5, 1.5) * scale, .target = {0, 0, 0}};
            camera.lens.near_plane *= static_cast<float>(scale);
            expect_ray_traced_shadows([](double distance) { return 0.04 * distance; });
            sun.destroy();
            box.destroy();
        }
    }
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
    const TextureMap left_half{.texture = texture_of(2, {{0, 0, 0, 255}, {0, 0, 0, 0}}), .wrap_u = TextureWrap::clamp};
    add(shapes::plane({20, 20}), Material({.alpha_mode = AlphaMode::mask, .base_color_map = left_half}),
        {.position = {0, 10, 0}});
    boxes.push_back({{-10, 9, -10}, {0, 11, 10}});
    expect_ray_traced_shadows([](double) { return 0.2; });
}

TEST_P(Shadows, KeepStillAsTheCameraMoves) {
    add_sun({1, -2, 0.7});
    add(shapes::sphere(0.8F), {}, {.position = {-2.5, 5, -1.75}});
    settings.shadows = {.cascades = 1, .resolution = 64, .distance = 6};
    // Far from the origin, where floats are a millimetre apart.
    for (Entity entity : scene.entities()) {
        entity.set_position(entity.transform().position + glm::dvec3(0, 0, 10'000));
    }
    camera.eye.z = camera.target.z = 10'000;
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

TEST_P(Shadows, LeavingOutCastersBesideTheViewChangesNothing) {
    Random random;
    Entity sun = add_sun({0, -1, 0});
    const Mesh ball(shapes::sphere(0.3F, 8));
    for (int index = 0; index < 400; ++index) {
        scene.add(MeshInstance{ball}, {(random.in_cube(-10, 10) * glm::vec3(1, 0.2, 1)) + glm::vec3(0, 2, 0)});
    }
    for (int trial = 0; trial < 8; ++trial) {
        sun.set(
            Sun{.direction = random.in_cube(-1, 1) - glm::vec3(0, 1.1, 0), .angular_diameter = random.between(0, 8)});
        camera = {
            .eye = random.in_cube(0.5F, 6), .target = random.in_cube(-3, 3), .lens = {.fov = random.between(20, 110)}};
        settings.raster.culling = true;
        const HdrImage culled = luminance();
        settings.raster.culling = false;
        EXPECT_EQ(agreement(culled, luminance(), 0), 1) << trial;
    }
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
                const std::vector<glm::dvec2> outline =
                    render::outline_of_receivers(viewpoint, cascade->start, cascade->end, scene, cascades.to_sun);
                ASSERT_GE(outline.size(), 3) << trial;
                for (std::size_t edge = 0; edge < outline.size(); ++edge) {
                    const glm::dvec2 way = outline[(edge + 1) % outline.size()] - outline[edge];
                    const glm::dvec2 offset = glm::dvec2(place) - outline[edge];
                    ASSERT_GE((way.x * offset.y) - (way.y * offset.x), -1e-9 * scale * scale) << trial;
                }
            }
        }
    }
}

} // namespace
} // namespace gloam::test
