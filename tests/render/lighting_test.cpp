#include "render/stage.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::test {
namespace {

constexpr glm::vec3 albedo{0.8F, 0.5F, 0.1F};

/// Of a point light of 1 cd, on the floor.
double illuminance(const glm::dvec3& light, const glm::dvec3& point, double range = HUGE_VAL) {
    const double distance = glm::distance(light, point);
    const double window = std::max(1 - std::pow(distance / range, 4), 0.0);
    return window * window * light.y / std::pow(distance, 3);
}

class Lighting : public Stage {
public:
    /// Compares the floor with a closed form, to 1% of it plus `slack`.
    void expect_floor_lit_by(const std::function<double(const glm::dvec3&)>& lux, double slack = 0) {
        const HdrImage image = luminance();
        for_each_pixel([&](int x, int y) {
            const glm::dvec3 expected = glm::dvec3(albedo) * lux(floor_point(x, y)) / pi;
            for (int channel = 0; channel < 3; ++channel) {
                EXPECT_NEAR(image.at(x, y)[channel], expected[channel], 0.01 * expected[channel] + slack)
                    << "at " << x << ", " << y;
            }
        });
    }

    Entity floor = add_floor(lambertian(albedo));
};

TEST_F(Lighting, SunMatchesItsClosedForm) {
    scene.add(Sun{.direction = {1, -2, 2}, .lux = 90'000});
    expect_floor_lit_by([](const glm::dvec3&) { return 90'000 * 2.0 / 3; });
}

TEST_F(Lighting, SunsAddUpAndTurnWithTheirEntity) {
    scene.add(Sun{.lux = 10}, {.rotation = glm::angleAxis(glm::radians(60.0F), glm::vec3(1, 0, 0))});
    scene.add(Sun{.lux = 2});
    expect_floor_lit_by([](const glm::dvec3&) { return 7; });
}

TEST_F(Lighting, PointLightMatchesItsClosedForm) {
    const glm::dvec3 place(0.5, 1.5, -0.25);
    Entity light = scene.add(PointLight{.candela = 300}, {.position = place});
    expect_floor_lit_by([&](const glm::dvec3& point) { return 300 * illuminance(place, point); });

    light.set(PointLight{.candela = 300, .range = 2.5F});
    expect_floor_lit_by([&](const glm::dvec3& point) { return 300 * illuminance(place, point, 2.5); }, 1e-3);
}

TEST_F(Lighting, APointLightFollowsItsEntityAndItsParent) {
    Entity parent = scene.add(Transform{});
    Entity light = scene.add(PointLight{.candela = 300}, {.position = {0, 1, 0}});
    const auto expect_light_at = [&](const glm::dvec3& place) {
        expect_floor_lit_by([&](const glm::dvec3& point) { return 300 * illuminance(place, point); });
    };
    expect_light_at({0, 1, 0});
    light.set_position({0.5, 1.5, 0});
    expect_light_at({0.5, 1.5, 0});
    light.set_parent(parent);
    parent.set_position({0, 0.5, 1});
    expect_light_at({0.5, 2, 1});
}

TEST_F(Lighting, SpotLightMatchesItsClosedForm) {
    const glm::dvec3 place(-1, 2, 0);
    const glm::dvec3 axis = glm::normalize(glm::dvec3(1, -2, 0.5));
    Entity light = scene.add({.position = place});
    for (const float outer : {25.0F, 70.0F}) {
        light.set(SpotLight{.direction = axis, .candela = 500, .range = 9, .inner_angle = 15, .outer_angle = outer});
        const auto lux = [&](const glm::dvec3& point) {
            const double cos_outer = std::cos(outer * pi / 180);
            const double ramp =
                (glm::dot(glm::normalize(point - place), axis) - cos_outer) / (std::cos(15 * pi / 180) - cos_outer);
            return 500 * illuminance(place, point, 9) * std::pow(std::clamp(ramp, 0.0, 1.0), 2);
        };
        expect_floor_lit_by(lux, 1e-3);
    }
}

TEST_F(Lighting, LightsWithNoRangeLoseNothingThatShows) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(100)};
    const glm::dvec3 place(0, 0.3, 0);
    for (int light = 0; light < 50; ++light) {
        scene.add(PointLight{.candela = 0.05F}, {.position = place});
    }
    expect_floor_lit_by([&](const glm::dvec3& point) { return 100 * pi + 2.5 * illuminance(place, point); });
}

TEST_F(Lighting, NoneOfSixtyFiveThousandLightsIsDropped) {
    size = {8, 6};
    Random random;
    std::vector<glm::dvec3> places;
    for (int light = 0; light < 65'536; ++light) {
        places.emplace_back(random.in_cube(-3, 3) * glm::vec3(1, 0.1F, 1) + glm::vec3(0, 1, 0));
        scene.add(PointLight{.candela = 1, .range = 2}, {.position = places.back()});
    }
    expect_floor_lit_by([&](const glm::dvec3& point) {
        double sum = 0;
        for (const glm::dvec3& place : places) {
            sum += illuminance(place, point, 2);
        }
        return sum;
    });
}

TEST_F(Lighting, SixtyFiveThousandLightsCanReachOnePixel) {
    size = {2, 2};
    const glm::dvec3 place(0, 2, 0);
    for (int light = 0; light < 65'536; ++light) {
        scene.add(PointLight{.candela = 1}, {.position = place});
    }
    for (const bool clustering : {true, false}) {
        settings.lights.clustering = clustering;
        expect_floor_lit_by([&](const glm::dvec3& point) { return 65'536 * illuminance(place, point); });
    }
}

TEST_F(Lighting, ClustersGiveWhatALoopOverAllLightsGives) {
    Random random;
    const MeshInstance ball{Mesh(shapes::sphere(1, 12)), Material({.roughness = 0.3F})};
    for (int index = 0; index < 40; ++index) {
        scene.add(ball, {.position = random.in_cube(-12, 12) * glm::vec3(1, 0.2F, 1)});
    }
    for (int index = 0; index < 700; ++index) {
        const Transform place{.position = random.in_cube(-14, 14) * glm::vec3(1, 0.3F, 1),
                              .rotation = random.rotation()};
        const float range = std::exp(random.between(-1, 2));
        if (index % 2 == 0) {
            scene.add(PointLight{.color = random.in_cube(0, 1), .range = range}, place);
        } else {
            scene.add(SpotLight{.range = range, .outer_angle = random.between(1, 90)}, place);
        }
    }
    size = {150, 70};
    for (const Lens& lens : {Lens{.fov = 40}, Lens{.fov = 130}, Lens{.orthographic_height = 9}}) {
        camera = {.eye = {1, 3, 9}, .target = {0, 0, 0}, .lens = lens};
        settings.lights.clustering = true;
        const HdrImage clustered = luminance();
        settings.lights.clustering = false;
        EXPECT_EQ(agreement(clustered, luminance(), 1e-4F), 1);
        EXPECT_GT(count_pixels(clustered, [](const glm::vec3& pixel) { return pixel.r > 0; }), 3000);
    }
}

TEST_F(Lighting, HighlightFollowsTheGltfBrdf) {
    constexpr double roughness = 0.4;
    constexpr double metallic = 0.2;
    floor.set(MeshInstance{Mesh(shapes::plane({100, 100})),
                           Material({.base_color = glm::vec3(0.5F), .metallic = metallic, .roughness = roughness})});
    settings.material.multiscatter = false;
    camera = {.eye = {0, 2, 2}, .target = {0, 0, 0}};
    const glm::dvec3 to_light = glm::normalize(glm::dvec3(0.2, 1, -1.5));
    scene.add(Sun{.direction = -to_light, .lux = 1});

    const HdrImage image = luminance();
    for_each_pixel([&](int x, int y) {
        const glm::dvec3 to_eye = glm::normalize(camera.eye - floor_point(x, y));
        const glm::dvec3 half = glm::normalize(to_eye + to_light);
        const double a2 = std::pow(roughness, 4);
        const auto lambda = [a2](double cosine) { return (std::sqrt(1 + a2 * (1 / (cosine * cosine) - 1)) - 1) / 2; };
        const double lobe = a2 / (pi * std::pow(half.y * half.y * (a2 - 1) + 1, 2)) /
                            (1 + lambda(to_eye.y) + lambda(to_light.y)) / (4 * to_eye.y * to_light.y);
        const auto fresnel = [&](double f0) { return f0 + (1 - f0) * std::pow(1 - glm::dot(to_eye, half), 5); };
        const double dielectric = std::lerp(0.5 / pi, lobe, fresnel(0.04));
        const double expected = std::lerp(dielectric, fresnel(0.5) * lobe, metallic) * to_light.y;
        EXPECT_NEAR(image.at(x, y).g, expected, 0.01 * expected);
    });
}

class SkyLight : public Stage {};

TEST_F(SkyLight, WhiteBallsVanishInAFurnace) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(2)};
    Material material;
    add(shapes::sphere(1.5F), material);
    for (const float metallic : {0.0F, 1.0F}) {
        for (const float roughness : {0.0F, 0.5F, 1.0F}) {
            material.set({.base_color = glm::vec3(1), .metallic = metallic, .roughness = roughness});
            const auto is_off = [](const glm::vec3& pixel) { return std::abs(pixel.g - 2) > 0.04; };
            EXPECT_EQ(count_pixels(luminance(), is_off), 0) << metallic << ' ' << roughness;
        }
    }
    // Head on, GGX of alpha 1 reflects 1 - ln 2 at the first bounce.
    settings.material.multiscatter = false;
    EXPECT_NEAR(center().g / 2, 1 - std::numbers::ln2, 0.003);
}

TEST_F(SkyLight, AGradientLightsAsItLooks) {
    settings.sky = {.mode = SkyMode::gradient, .default_sun = false};
    size = {1, 1};
    constexpr int rings = 40;
    glm::dvec3 on_floor(0);
    glm::dvec3 on_wall(0);
    for (int ring = 0; ring < rings; ++ring) {
        const double elevation = ((ring + 0.5) / rings - 0.5) * pi;
        camera = {.target = {std::cos(elevation), std::sin(elevation), 0}};
        const glm::dvec3 band = glm::dvec3(center()) * std::cos(elevation) * (pi / rings);
        on_floor += band * 2.0 * std::max(std::sin(elevation), 0.0);
        on_wall += band * 2.0 * std::cos(elevation) / pi;
    }
    add(shapes::box(), lambertian(glm::vec3(1)));
    camera = {.eye = {0, 3, 0}, .target = {0, 0, 0}};
    EXPECT_THAT(center(), is_near(on_floor, 0.015 * glm::length(on_floor)));
    camera.eye = {3, 0, 0};
    EXPECT_THAT(center(), is_near(on_wall, 0.015 * glm::length(on_wall)));
}

TEST_F(SkyLight, TheSunsDiscHoldsItsIlluminance) {
    settings.sky = {.mode = SkyMode::uniform, .color = glm::vec3(0)};
    scene.add(Sun{.direction = {0, 0, 1}, .lux = 5000});
    camera = {.lens = {.fov = 1}};
    double sum = 0;
    for (const glm::vec3& pixel : luminance(8).pixels) {
        sum += pixel.g;
    }
    EXPECT_NEAR(sum * std::pow(pi / 180 / size.height, 2), 5000, 50);
}

TEST_F(SkyLight, TheDefaultDayDimsSoThatFaintEmissionShows) {
    add_floor(lambertian(glm::vec3(1)));
    settings.sky = {};
    EXPECT_GT(center().g, 10'000);
    Entity screen = add(shapes::box(), glowing(glm::vec3(1)), {.position = {9, 0, 9}});
    EXPECT_NEAR(center().g, 1, 0.2);
    screen.destroy();
    EXPECT_GT(center().g, 10'000);
}

TEST_F(SkyLight, TheDefaultSunGivesWayToAnyLight) {
    add_floor(lambertian(glm::vec3(1)));
    settings.sky = {.default_sun = false};
    const glm::vec3 sky_alone = center();
    settings.sky.default_sun = true;
    EXPECT_GT(center().g, 2 * sky_alone.g);
    scene.add(PointLight{.candela = 0});
    EXPECT_EQ(center(), sky_alone);
}

} // namespace
} // namespace gloam::test
