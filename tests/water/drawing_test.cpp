#include "render/stage.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

constexpr double ior = 1.333;

/// Fresnel's laws of sines and tangents.
double reflectance(double incidence) {
    const double beyond = std::asin(std::sin(incidence) / ior);
    return (std::pow(std::sin(incidence - beyond) / std::sin(incidence + beyond), 2) +
            std::pow(std::tan(incidence - beyond) / std::tan(incidence + beyond), 2)) /
           2;
}

/// Flat, black water in the dark.
struct Pond : Stage {
    Pond() { size = {64, 48}; }

    Entity fill(const glm::dvec3& position = {0, 0, 0}) { return scene.add(water, {.position = position}); }
    Entity add_bed(double depth, const Material& material) {
        return add(shapes::plane({400, 400}), material, {.position = {0, -depth, 0}});
    }
    void light_sky() { settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(1)}; }

    [[nodiscard]] glm::dvec3 ray_of(int x, int y) const {
        const glm::dvec3 ahead = glm::normalize(camera.target - camera.eye);
        const glm::dvec3 right = glm::normalize(glm::cross(ahead, camera.up));
        const double pixel = 2 * std::tan(camera.lens.fov * pi / 360) / size.height;
        return glm::normalize(ahead + (right * (x + 0.5 - (size.width / 2.0)) * pixel) +
                              (glm::cross(ahead, right) * (y + 0.5 - (size.height / 2.0)) * pixel));
    }
    [[nodiscard]] double incidence_at(int x, int y) const { return std::acos(std::abs(ray_of(x, y).y)); }

    Water water{
        .color = glm::vec3(0), .absorption = {0.9F, 0.3F, 0.05F}, .foam = 0, .wave_height = 0, .ripple_slope = 0};
};

void expect_close(const glm::vec3& found, const glm::dvec3& expected, double share) {
    for (int channel = 0; channel < 3; ++channel) {
        EXPECT_NEAR(found[channel], expected[channel], (share * expected[channel]) + 1e-6) << "channel " << channel;
    }
}

TEST_F(Pond, AbsorptionFollowsBeerLambert) {
    fill();
    for (const double depth : {0.25, 1.0, 6.0}) {
        Entity bed = add_bed(depth, glowing(glm::vec3(10)));
        const HdrImage image = luminance();
        for_each_pixel([&](int x, int y) {
            const double angle = incidence_at(x, y);
            const double distance = depth / std::cos(std::asin(std::sin(angle) / ior));
            expect_close(image.at(x, y),
                         10 * (1 - reflectance(angle)) * glm::exp(-glm::dvec3(water.absorption) * distance), 0.005);
        });
        bed.destroy();
    }
}

TEST_F(Pond, MirrorsTheSkyWithGiAlsoFarOutsideTheScenesBounds) {
    light_sky();
    fill();
    add(shapes::box(), {}, {{0, 0, 60}});
    add(shapes::box(), {}, {{40, 0, 40}});
    settings.gi = {.mode = GiMode::traced, .voxel_size = 0.5F};
    const HdrImage image = luminance();
    for_each_pixel(
        [&](int x, int y) { expect_close(image.at(x, y), glm::dvec3(reflectance(incidence_at(x, y))), 0.05); });
}

TEST_F(Pond, SunlightIsAbsorbedOnItsWayDownToo) {
    fill();
    add_bed(2, lambertian(glm::vec3(1)));
    scene.add(Sun{.direction = {1, -1, 0}, .lux = 100});
    size = {65, 49};
    const double down = 2 / std::cos(std::asin(std::sqrt(0.5) / ior));
    for (const ShadingPath path : {ShadingPath::deferred, ShadingPath::forward}) {
        settings.shading.path = path;
        expect_close(center(),
                     100 * std::sqrt(0.5) / pi * 0.9796 * glm::exp(-glm::dvec3(water.absorption) * (down + 2)), 0.01);
    }
}

TEST_F(Pond, CausticsMoveLightButAddNone) {
    water.absorption = glm::vec3(0);
    water.ripple_slope = 0.08F;
    fill();
    add_bed(2, lambertian(glm::vec3(1)));
    scene.add(Sun{.direction = {0, -1, 0}, .lux = pi});
    camera = {.eye = {0, -0.1, 0}, .target = {0, -2, 0}, .up = {0, 0, -1}, .lens = {.fov = 90}};
    size = {160, 160};
    const HdrImage image = luminance();
    double mean = 0;
    for_each_pixel([&](int x, int y) { mean += image.at(x, y).g / (160.0 * 160); });
    EXPECT_NEAR(mean, 1, 0.1);
    EXPECT_GT(count_pixels(image, [](const glm::vec3& light) { return light.g > 2; }), 200U);
}

TEST_F(Pond, ReflectionFollowsFresnelOutToTheHorizon) {
    light_sky();
    fill();
    camera = {.eye = {0, 2, 0}, .target = {0, 1, -1}, .lens = {.fov = 100}};
    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        expect_close(image.at(x, y), glm::dvec3(ray_of(x, y).y < 0 ? reflectance(incidence_at(x, y)) : 1), 0.005);
    });
}

TEST_F(Pond, DeepWaterShowsItsColour) {
    water.color = {0.1F, 0.2F, 0.4F};
    settings.lights.ambient = glm::vec3(1);
    fill();
    expect_close(center(), glm::dvec3(water.color) * 0.9796, 0.005);
}

TEST_F(Pond, NothingInFrontIsRefracted) {
    water = {.color = glm::vec3(0), .absorption = glm::vec3(0), .foam = 0, .wave_length = 4, .ripple_slope = 0.3F};
    settings.water.reflections = WaterReflections::sky;
    size = {160, 120};
    camera = {.eye = {0, 4, 3}, .target = {0, 0, 0}};
    add_bed(3, glowing({0, 1, 0}));
    for (const double x : {-2, -1, 0, 1, 2}) {
        add(shapes::box({0.3F, 0.1F, 4}), glowing({1, 0, 0}), {.position = {x, 0.6, 0}});
        add(shapes::box({20, 0.01F, 0.5F}), glowing({0, 0, 1}), {.position = {0, -2.9, 2 * x}});
    }
    const HdrImage dry = luminance();
    fill();
    const HdrImage wet = luminance();
    int moved = 0;
    for_each_pixel([&](int x, int y) {
        EXPECT_NEAR(wet.at(x, y).r, dry.at(x, y).r, 1e-3) << x << ", " << y;
        moved += std::abs(wet.at(x, y).b - dry.at(x, y).b) > 0.5F ? 1 : 0;
    });
    EXPECT_GT(moved, 300);
}

TEST_F(Pond, TheDrawnSurfaceMatchesTheQuery) {
    // Murky water hides a glowing wall up to its waterline.
    water = {.color = glm::vec3(0), .absorption = glm::vec3(1000), .foam = 0, .wave_height = 1, .wave_length = 10};
    settings.water.reflections = WaterReflections::sky;
    const glm::dvec3 far(3e5, 40, -2e5);
    scene.add(water, {.position = far + glm::dvec3(70, 0, 0), .rotation = glm::angleAxis(1.0F, glm::vec3(0, 1, 0))});
    add(shapes::sheet({40, 10}, {2, 2}), glowing(glm::vec3(1)), {.position = far});
    size = {48, 400};
    for (const double x : {-9, -4, 0, 3, 8}) {
        scene.update(1234.5);
        camera = {.eye = far + glm::dvec3(x, 5, 6), .target = far + glm::dvec3(x, 0, 0), .lens = {.fov = 15}};
        const HdrImage image = luminance();
        for (int column = 0; column < size.width; column += 5) {
            int row = 0;
            while (row < size.height && image.at(column, row).g > 0.99F) {
                ++row;
            }
            const glm::dvec3 ray = ray_of(column, row);
            const glm::dvec3 waterline = camera.eye - (ray * (6 / ray.z));
            // A pixel spans 7 mm of the wall.
            EXPECT_NEAR(waterline.y, water_at(scene, waterline).value().height, 0.01);
        }
    }
}

struct Mirrors : Pond, testing::WithParamInterface<WaterReflections> {};

TEST_P(Mirrors, AnImageLiesWhereAMirrorPutsIt) {
    settings.water.reflections = GetParam();
    water.absorption = glm::vec3(1000);
    size = {160, 120};
    camera = {.eye = {1, 3.5, 6}, .target = {0, 2, 0}};
    const auto add_board = [&](double y) {
        return add(shapes::sheet({2, 1}, {2, 2}), glowing(glm::vec3(1)), {.position = {-1, y, 0}});
    };
    Entity twin = add_board(1);
    const HdrImage expected = luminance();
    twin.destroy();
    add_board(3);
    // It must not hide the board from the camera's image.
    add_bed(-1.5, glowing(glm::vec3(1), true));
    fill({0, 2, 0});
    const HdrImage image = luminance();
    // How many pixels its outline may be off. The screen gives the board a thickness, as it cannot see behind it.
    const int off = GetParam() == WaterReflections::planar ? 1 : 2;
    int seen = 0;
    for (int y = size.height / 2; y < size.height - off; ++y) {
        for (int x = off; x < size.width - off; ++x) {
            const float around = expected.at(x - off, y - off).g + expected.at(x + off, y - off).g +
                                 expected.at(x - off, y + off).g + expected.at(x + off, y + off).g;
            const bool shows = image.at(x, y).g > 0.5 * reflectance(incidence_at(x, y));
            ASSERT_TRUE(shows ? around > 0.5F : around < 3.5F) << x << ", " << y;
            seen += shows ? 1 : 0;
        }
    }
    EXPECT_GT(seen, 400);
}

INSTANTIATE_TEST_SUITE_P(Pond, Mirrors, testing::Values(WaterReflections::screen, WaterReflections::planar));

TEST_F(Pond, OnlyAPlanarViewMirrorsWhatIsOutOfThePicture) {
    fill();
    add(shapes::box({2, 1, 2}), glowing(glm::vec3(100)), {.position = {0, 8, 0}});
    EXPECT_EQ(center().g, 0);
    settings.water.reflections = WaterReflections::planar;
    EXPECT_NEAR(center().g, 2.04, 0.02);
}

TEST_F(Pond, ACameraAtTheSurfaceSeesWaterBelowAndAirAbove) {
    fill();
    settings.fog = {.mode = FogMode::distance, .extinction = 0.1F, .albedo = glm::vec3(0), .falloff = std::nullopt};
    add(shapes::sheet({40, 40}, {2, 2}), glowing(glm::vec3(1)), {.position = {0, 0, -3}});
    camera = {.eye = {0, 0, 0}, .target = {0, 0, -1}};
    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        const glm::dvec3 ray = ray_of(x, y);
        expect_close(image.at(x, y),
                     glm::exp((ray.y > 0 ? glm::dvec3(0.1) : glm::dvec3(water.absorption)) * 2.98 / ray.z), 0.01);
    });
}

TEST_F(Pond, FromBelowTheSkyShowsOnlyInSnellsWindow) {
    light_sky();
    fill();
    camera = {.eye = {0, -1, 0}, .target = {0, 0, 0}, .up = {0, 0, 1}, .lens = {.fov = 120, .near_plane = 1e-3F}};
    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        const double sine = std::sin(incidence_at(x, y)) * ior;
        if (std::abs(sine - 1) > 0.01) {
            const double passed = sine < 1 ? 1 - reflectance(std::asin(sine)) : 0;
            expect_close(image.at(x, y), passed * glm::exp(-glm::dvec3(water.absorption) / ray_of(x, y).y), 0.01);
        }
    });
}

TEST_F(Pond, FogAndSeeThroughSurfacesEndAtTheWater) {
    water.absorption = glm::vec3(0);
    fill();
    add_bed(5, glowing(glm::vec3(1)));
    size = {65, 49};
    settings.fog = {.mode = FogMode::distance, .extinction = 0.1F, .albedo = glm::vec3(0), .falloff = std::nullopt};
    const double fogged = 0.9796 * std::exp(-0.4);
    EXPECT_NEAR(center().g, fogged, 0.005);
    add(shapes::plane({1, 1}),
        Material({.base_color = glm::vec3(0), .alpha = 0.5F, .specular = 0, .alpha_mode = AlphaMode::blend}),
        {.position = {0, 1, 0}});
    EXPECT_NEAR(center().g, fogged / 2, 0.005);
}

TEST_F(Pond, EachPixelShowsTheNearestWater) {
    settings.lights.ambient = glm::vec3(1);
    water = {.width = 1,
             .length = 1,
             .color = {1, 0, 0},
             .absorption = glm::vec3(1000),
             .wave_height = 0,
             .ripple_slope = 0};
    fill({0, 2, 0});
    water = {.color = {0, 1, 0}, .wave_height = 0, .ripple_slope = 0};
    fill();
    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        const glm::dvec3 point = glm::abs(floor_point(x, y));
        EXPECT_EQ(image.at(x, y).r > 0.5F, std::max(point.x, point.z) < 1);
        EXPECT_GT(image.at(x, y).r + image.at(x, y).g, 0.9F);
    });
}

TEST_F(Pond, ShadowsFallOnWaterBeyondAllMeshes) {
    water.color = glm::vec3(0.5F);
    fill();
    scene.add(Sun{.direction = {1, -1, 0}, .lux = 10});
    add(shapes::box(), lambertian(glm::vec3(0)), {.position = {-6, 6, 0}});
    const HdrImage image = luminance();
    EXPECT_LT(image.at(32, 24).g, 0.01F);
    EXPECT_NEAR(image.at(32, 4).g, 0.5 * 10 * std::sqrt(0.5) / pi, 0.05);
}

TEST_F(Pond, ALampGlintsWhereItsImageIs) {
    fill();
    scene.add(PointLight{.range = 20}, {.position = {2, 4, 0}});
    const HdrImage image = luminance();
    const auto brightest = std::ranges::max_element(image.pixels, {}, [](const glm::vec3& light) { return light.g; });
    const auto index = static_cast<int>(brightest - image.pixels.begin());
    EXPECT_LT(glm::distance(floor_point(index % size.width, index / size.width), {1, 0, 0}), 0.1);
}

TEST_F(Pond, FoamLiesAroundObjects) {
    settings.lights.ambient = glm::vec3(1);
    water.foam = 0.8F;
    fill();
    add(shapes::cylinder(0.5F, 0.1F), lambertian(glm::vec3(0)));
    const HdrImage image = luminance();
    double near = 0;
    for_each_pixel([&](int x, int y) {
        const double gap = glm::length(floor_point(x, y)) - 0.5;
        near += image.at(x, y).g;
        EXPECT_TRUE(gap < 0.8 || image.at(x, y).g == 0);
    });
    EXPECT_GT(near, 10);
}

TEST_F(Pond, RingsSpreadFromCallsAndBodiesAndFade) {
    light_sky();
    camera = {.eye = {0, 2, 4}, .target = {0, 0, 0}};
    size = {128, 96};
    fill();
    const HdrImage flat = luminance();
    const auto reach = [&] {
        const HdrImage image = luminance();
        double farthest = 0;
        for_each_pixel([&](int x, int y) {
            const bool differs = std::abs(image.at(x, y).g - flat.at(x, y).g) > 1e-3F;
            farthest = std::max(farthest, differs ? glm::length(floor_point(x, y)) : 0);
        });
        return farthest;
    };
    add_ripple(scene, {0, 0, 0}, {.size = 0.3F});
    scene.update(0.5);
    const double early = reach();
    EXPECT_GT(early, 0.5);
    scene.update(1);
    EXPECT_NEAR(reach(), early + 0.85, 0.3);
    scene.update(3);
    EXPECT_EQ(reach(), 0);
    scene.add(Collider{}, {.position = {0, 1, 0}}).set(Body{});
    scene.update(1);
    EXPECT_GT(reach(), 0.7);
}

TEST_F(Pond, DistantWavesDoNotSparkle) {
    water = {};
    light_sky();
    fill();
    scene.add(Sun{.direction = {0, -0.15F, 1}, .lux = 3});
    camera = {.eye = {0, 100, 0}, .target = {0, 0, -3000}, .lens = {.fov = 3}};
    const HdrImage before = luminance();
    scene.update(0.3);
    EXPECT_EQ(agreement(before, luminance(), 0.05F), 1);
}

TEST_F(Pond, MotionIsThatOfTheSurfaceAndNotOfWhatIsBelow) {
    settings.debug.view = DebugView::motion;
    Entity bed = add_bed(1, glowing(glm::vec3(1)));
    renderer.resize(size);
    const auto after_move = [&](double x) {
        renderer.draw(scene, camera);
        bed.set_position(bed.transform().position + glm::dvec3(x, 0, 0));
        renderer.draw(scene, camera);
        return renderer.picture().at(32, 24);
    };
    const glm::u8vec4 still = after_move(0);
    EXPECT_NE(after_move(1), still);
    fill();
    EXPECT_EQ(after_move(1), still);
}

TEST_F(Pond, WaterThatIsOffOrOutOfViewAddsNoPass) {
    const auto has_pass = [&] {
        renderer.resize(size);
        renderer.draw(scene, camera);
        return std::ranges::any_of(renderer.stats().passes,
                                   [](const PassTime& pass) { return pass.name.starts_with("water"); });
    };
    fill();
    EXPECT_TRUE(has_pass());
    settings.water.enabled = false;
    EXPECT_FALSE(has_pass());
    settings.water.enabled = true;
    camera.target.y = 9;
    EXPECT_FALSE(has_pass());
}

} // namespace
} // namespace gloam::test
