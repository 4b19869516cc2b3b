// The light in the fog: against numerical integrals, behind walls, and from frame to frame.

#include "fog/air.h"
#include "support/scratch_folder.h"

#include <algorithm>
#include <fstream>
#include <limits>

namespace gloam::test {
namespace {

constexpr double passed_over = std::numeric_limits<double>::quiet_NaN();

class Glow : public Air {
public:
    Glow() {
        size = {192, 128};
        add_wall(-10, glowing(glm::vec3(0)));
    }

    /// Of a lamp that sends `candela` toward a point.
    [[nodiscard]] double glow(const Ray& ray, const std::function<double(const glm::dvec3&)>& candela) const {
        return integral(ray.distance_to(-10), [&](double far) {
            const double distance = glm::distance(lamp, ray.at(far));
            return 0.05 * 0.9 * std::exp(-0.05 * (far + distance)) * candela(ray.at(far)) / (distance * distance) *
                   phase(glm::dot(lamp - ray.at(far), ray.direction) / distance);
        });
    }

    [[nodiscard]] double gap(const Ray& ray) const { return glm::length(glm::cross(lamp - ray.origin, ray.direction)); }

    glm::dvec3 lamp{0.7, 0.4, -5};
};

TEST_F(Glow, OfAPointLightMatchesANumericalIntegral) {
    Entity light = scene.add(PointLight{.casts_shadows = false}, {lamp});
    // Within three columns of the lamp, the grid blurs its peak.
    const auto endless = [&](const Ray& ray) {
        return gap(ray) < 0.3 ? passed_over : glow(ray, [](const glm::dvec3&) { return 100; });
    };
    for (const float anisotropy : {0.0F, 0.8F, 0.5F}) {
        settings.fog.anisotropy = anisotropy;
        EXPECT_LT(worst_error(endless, 5), 0.1) << anisotropy;
    }
    camera.lens.orthographic_height = 5;
    EXPECT_LT(worst_error(endless, 5), 0.1);

    camera = {};
    light.set(PointLight{.range = 3});
    const auto faded = [&](const glm::dvec3& point) {
        return 100 * std::pow(std::max(1 - std::pow(glm::distance(point, lamp) / 3, 4), 0.0), 2);
    };
    EXPECT_LT(worst_error(
                  [&](const Ray& ray) { return gap(ray) < 0.3 || gap(ray) > 2.4 ? passed_over : glow(ray, faded); }, 5),
              0.1);
}

TEST_F(Glow, OfASpotLightStaysInItsCone) {
    lamp = {0, 3, -5};
    scene.add(SpotLight{.inner_angle = 15, .outer_angle = 25}, {lamp});
    const auto candela = [&](const glm::dvec3& point) {
        const double outer = std::cos(25 * pi / 180);
        const double ramp = (glm::normalize(lamp - point).y - outer) / (std::cos(15 * pi / 180) - outer);
        return 100 * std::pow(std::clamp(ramp, 0.0, 1.0), 2);
    };
    const auto expected = [&](const Ray& ray) {
        const glm::dvec3 point = ray.at(ray.distance_to(-5));
        return point.y < 1.5 && std::abs(point.x) < 0.25 * (3 - point.y) ? glow(ray, candela) : passed_over;
    };
    EXPECT_LT(worst_error(expected), 0.1);
    EXPECT_EQ(luminance().at(20, 40).g, 0);
}

TEST_F(Glow, OfASpotLightThatGrazesTheBackOfAWallStaysThere) {
    scene.add(SpotLight{.outer_angle = 5}, {{0, 2, -10.05}});
    EXPECT_EQ(mean_luminance(), 0);
}

TEST_F(Glow, OfManyLightsAddsUp) {
    size = {48, 32};
    Entity light = scene.add(PointLight{.candela = 9000, .range = 1, .casts_shadows = false}, {lamp});
    const HdrImage one = luminance();
    light.destroy();
    // More than a group tests at once, and many times what it holds.
    for (int index = 0; index < 9000; ++index) {
        scene.add(PointLight{.candela = 10, .range = 1, .casts_shadows = false}, {index % 10 == 0 ? lamp : -lamp});
    }
    EXPECT_EQ(agreement(one, luminance(), 0.001F), 1);
}

TEST_F(Glow, EndsInTheShadowsOfMapsAndOfVoxels) {
    lamp = {0, 2, -5};
    scene.add(PointLight{}, {lamp});
    add_slab({{-0.5, 0.98, -5.5}, {0.5, 1, -4.5}}, glowing(glm::vec3(0)));
    const auto candela = [&](const glm::dvec3& point) {
        return std::max(std::abs(point.x), std::abs(point.z + 5)) < 0.5 * (2 - point.y) && point.y < 1 ? 0 : 100;
    };
    const auto expected = [&](const Ray& ray) {
        return ray.direction.y < 0 && std::abs(ray.direction.x) < 0.12 ? glow(ray, candela) : passed_over;
    };
    settings.shadows.atlas = 1024;
    EXPECT_LT(worst_error(expected), 0.1);
    settings.shadows.lamps = 0;
    settings.gi = {.mode = GiMode::lpv, .voxel_size = 0.06F, .distance = 7};
    EXPECT_LT(worst_error(expected), 0.15) << "voxels thicken the slab";
}

TEST_F(Air, ARoofShadesTheAirBelowItBeyondTheScenesBounds) {
    add_slab({{-20, 3, -9}, {20, 3.1, -4}}, glowing(glm::vec3(0)));
    scene.add(Sun{.lux = 10});
    settings.shadows.resolution = 1024;
    const auto expected = [&](const Ray& ray) {
        const double shaded = std::exp(-0.05 * ray.distance_to(-4)) - std::exp(-0.05 * ray.distance_to(-9));
        return ray.direction.y < 0.2 ? 0.9 * 10 * phase(ray.direction.y) * (1 - shaded) : passed_over;
    };
    EXPECT_LT(worst_error(expected), 0.03);
    camera.lens.orthographic_height = 0.5F;
    EXPECT_LT(worst_error(expected), 0.03);
}

class Indirect : public Air, public testing::WithParamInterface<GiMode> {
public:
    void choose_mode() {
        if (GetParam() == GiMode::baked) {
            renderer.bake(scene, folder.path(), {.spacing = 1});
            scene.settings().gi.probes = folder.path();
        }
        scene.settings().gi.mode = GetParam();
    }

    ScratchFolder folder;
};

INSTANTIATE_TEST_SUITE_P(Fog, Indirect, testing::Values(GiMode::off, GiMode::traced, GiMode::lpv, GiMode::baked),
                         mode_name);

TEST_P(Indirect, FogInASealedRoomStaysDark) {
    settings.gi.voxel_size = 0.4F;
    settings.fog.extinction = 0.2F;
    const Settings chosen = settings;
    for (const std::string name : {"leak", "thin"}) {
        scene = engine().load_scene(std::string(GLOAM_SCENES "/") + name + ".glb");
        scene.settings() = chosen;
        choose_mode();
        camera = scene.camera();
        const auto scattered = [&] {
            scene.settings().fog.albedo = glm::vec3(0);
            const double surfaces = mean_luminance(1);
            scene.settings().fog.albedo = glm::vec3(1);
            return mean_luminance(1) - surfaces;
        };
        const double dark = scattered();
        // To the lit room, across the dividing wall.
        camera.eye *= glm::dvec3(-1, 1, -1);
        camera.target *= glm::dvec3(-1, 1, -1);
        const double lit = scattered();
        EXPECT_GT(lit, 0.2);
        const double share = dark / lit;
        RecordProperty(name, testing::PrintToString(share));
        EXPECT_LT(share, 1e-4) << name;
    }
}

TEST_P(Indirect, ThickFogShowsTheLightOfTheRoomAroundIt) {
    const glm::vec3 red(1, 0.25, 0.1);
    add_room({3, 2, 3}, 0.1, Material({.base_color = glm::vec3(0.5F), .specular = 0, .emission = red}));
    settings.sky = {.mode = SkyMode::uniform, .color = {0, 0, 50}};
    settings.fog.extinction = 5;
    settings.fog.albedo = glm::vec3(1);
    size = {48, 32};
    choose_mode();
    const glm::vec3 expected = GetParam() == GiMode::off ? settings.sky.color : 2.0F * red;
    const auto is_off = [&](const glm::vec3& pixel) {
        return glm::distance(pixel, expected) > 0.05 * glm::length(expected);
    };
    EXPECT_EQ(count_pixels(luminance(), is_off), 0);
}

TEST_F(Air, ASpotLightOnAMovingCameraLeavesNoTrailAndRestingFogDoesNotBoil) {
    add_wall(-10, glowing(glm::vec3(0)));
    Entity torch = scene.add();
    const auto move_to = [&](double x) {
        camera = {.eye = {x, 0, 0}, .target = {x, 0, -1}};
        torch.set(SpotLight{.direction = {x, 0.2, -1}, .candela = 1000, .outer_angle = 15});
        torch.set_position({x + 0.3, -0.3, 0});
        return live_luminances();
    };
    for (const double x : {-0.6, -0.3, 0.0, 0.3}) {
        move_to(x);
    }
    const std::vector<double> moving = move_to(0.6);
    EXPECT_GT(std::ranges::max(moving), 0.2);
    EXPECT_EQ(moving, live_luminances());
    renderer = engine().create_renderer();
    EXPECT_EQ(moving, live_luminances());
}

TEST_F(Air, ShaftsKeepStillWhileTaaJittersTheView) {
    const Material black = glowing(glm::vec3(0));
    add_wall(-10, black);
    for (int slat = -4; slat <= 4; ++slat) {
        add_slab({{slat, 6, -9}, {slat + 0.5, 6.1, -1}}, black);
    }
    scene.add(Sun{.direction = {0.3, -1, 0}, .lux = 30});
    settings.post.anti_aliasing = AntiAliasing::taa;
    settings.shadows.resolution = 1024;
    size = {192, 128};
    std::vector<double> last;
    for (int frame = 0; frame < 8; ++frame) {
        last = live_luminances();
    }
    double change = 0;
    for (std::size_t index = 0; const double value : live_luminances()) {
        change = std::max(change, std::abs(value - last[index++]));
    }
    EXPECT_GT(std::ranges::max(last), 0.3);
    EXPECT_LT(change, 0.02);
}

TEST_F(Air, ANanPixelNeitherSpreadsNorStays) {
    const ScratchFolder folder;
    std::ofstream(folder.path() / "spark.material") << R"(
        parameter int bits = 0;
        void surface(Point point, inout Surface surface) { surface.emission = vec3(intBitsToFloat(bits << 22)); })";
    Material spark({.base_color = glm::vec3(0), .shader = engine().load_shader(folder.path() / "spark.material")});
    add_room({3, 2, 3}, 0.1, glowing_wall(0.5F, 0.25F));
    add_slab({{0, 0, -1.1}, {0.02, 0.02, -1}}, spark);
    settings.gi.mode = GiMode::traced;
    settings.fog.extinction = 0.5F;
    const std::vector<double> clean = live_luminances();
    const auto count_changed = [&] {
        return std::ranges::count_if(live_luminances(), [next = clean.begin()](double value) mutable {
            return std::abs(value - *next++) > 0.03;
        });
    };
    spark.set_parameter("bits", 511);
    EXPECT_LE(count_changed(), 2);
    spark.set_parameter("bits", 0);
    EXPECT_EQ(count_changed(), 0);
}

} // namespace
} // namespace gloam::test
