#include "bench/scenes.h"

#include "bench/meshes.h"

#include <cmath>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

namespace gloam::bench {
namespace {

using std::numbers::pi;

constexpr double golden = 0.6180339887498949;

double frac(double x) {
    return x - std::floor(x);
}

glm::vec3 light_hue(int k) {
    const auto channel = [k](int c) { return 0.5 + 0.5 * std::cos(2 * pi * (frac(golden * k) - c / 3.0)); };
    return {channel(0), channel(1), channel(2)};
}

/// What `lights` and `instances` share: a floor, a fixed camera, and luminance shown as it is.
Benchmark plain_stage(const Engine& engine, float floor_half_size, float ambient) {
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{.mesh = Mesh(floor_mesh(floor_half_size)),
                           .material = Material({.base_color = glm::vec3(0.6F), .roughness = 0.8F}),
                           .casts_shadows = false});
    scene.settings().gi.mode = GiMode::off;
    scene.settings().lights.ambient = glm::vec3(ambient);
    // This exposure makes 1 cd/m2 white.
    scene.settings().post = {.exposure = -std::log2(1.2F),
                             .anti_aliasing = AntiAliasing::none,
                             .bloom = {.enabled = false},
                             .flare = {.enabled = false},
                             .tone_mapper = ToneMapper::none,
                             .dither = false};
    return {.scene = scene, .camera = {.lens = {.fov = 60, .near_plane = 0.5F, .far_plane = 1000}}};
}

Benchmark tori(const Engine& engine, int count, const Mesh& mesh) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    Benchmark benchmark = plain_stage(engine, static_cast<float>(side + 10), 0.1F);
    benchmark.camera.eye = {0.5, 1.7, side + 2};
    benchmark.camera.target = {0.5, 0, side - 6};
    Scene& scene = benchmark.scene;
    scene.settings().sky = {.mode = SkyMode::uniform, .color = {0.3, 0.5, 0.8}, .lighting = false, .sun_disc = false};
    scene.settings().shadows = {.cascades = 4,
                                .resolution = 2048,
                                .distance = 150,
                                .split = 0.95F,
                                .blend = 0,
                                .filter = ShadowFilter::pcf,
                                .contact = false};

    const MeshInstance torus{.mesh = mesh, .material = Material({.base_color = {0.8, 0.3, 0.1}, .roughness = 0.4F})};
    for (int k = 0; k < count; ++k) {
        const int row = k / side;
        const int column = k % side;
        const double half_angle = pi * frac(golden * k);
        scene.add(torus, {.position = {2 * column - (side - 1), 0.55, (side - 1) - 2 * row},
                          .rotation = glm::quat(static_cast<float>(std::cos(half_angle)), 0,
                                                static_cast<float>(std::sin(half_angle)), 0)});
    }
    scene.add(Sun{.direction = glm::dvec3(-2, -2, -1) / 3.0, .lux = 3});
    return benchmark;
}

glm::dvec3 sponza_light_position(int k, double t) {
    const double u = frac(0.8191725134 * k);
    const double v = frac(0.6710436067 * k);
    const double w = frac(0.5497004779 * k);
    return {24 * u - 12 + 0.5 * std::sin(t + k), 0.3 + 8 * v, 10 * w - 5 + 0.5 * std::cos(t + k)};
}

constexpr int small_light_count = 4096;
constexpr PointLight small_light{.candela = 500, .range = 1.5F, .casts_shadows = false};

std::vector<Entity> add_moving_lights(Benchmark& benchmark, int count, PointLight light) {
    std::vector<Entity> lamps;
    for (int k = 0; k < count; ++k) {
        light.color = light_hue(k);
        lamps.push_back(benchmark.scene.add(light));
    }
    benchmark.move = [move_camera_and_sun = benchmark.move, lamps](Camera& camera, double t) mutable {
        move_camera_and_sun(camera, t);
        for (int k = 0; Entity& lamp : lamps) {
            lamp.set_position(sponza_light_position(k++, t));
        }
    };
    return lamps;
}

} // namespace

Benchmark lights(const Engine& engine, int count) {
    Benchmark benchmark = plain_stage(engine, 50, 0.01F);
    benchmark.camera.eye = {0, 30, 50};
    benchmark.camera.target = {0, 0, 15};
    Scene& scene = benchmark.scene;
    scene.settings().sky.mode = SkyMode::none;

    const MeshInstance sphere{.mesh = Mesh(sphere_mesh(), {}),
                              .material = Material({.base_color = glm::vec3(0.8F), .roughness = 0.4F})};
    for (int row = 0; row < 32; ++row) {
        for (int column = 0; column < 32; ++column) {
            scene.add(sphere, {.position = {3.125 * (column - 15.5), 0.5, 3.125 * (row - 15.5)}});
        }
    }
    for (int k = 0; k < count; ++k) {
        const double x = 100 * frac(0.5 + 0.7548776662466927 * k) - 50;
        const double z = 100 * frac(0.5 + 0.5698402909980532 * k) - 50;
        scene.add(PointLight{.color = light_hue(k),
                             .candela = static_cast<float>(4096.0 / count),
                             .range = 4,
                             .casts_shadows = false},
                  {.position = {x, 1.5, z}});
    }
    return benchmark;
}

Benchmark instances(const Engine& engine, int count) {
    return tori(engine, count, Mesh(torus_mesh(64, 16), {}));
}

Benchmark instances_lod(const Engine& engine, int count) {
    return tori(engine, count,
                Mesh(torus_mesh(64, 16), {{torus_mesh(32, 8), 15}, {torus_mesh(16, 4), 50}, {torus_mesh(8, 3), 120}}));
}

Benchmark churn(const Engine& engine, int count) {
    constexpr std::size_t moved = 1000;
    constexpr std::size_t replaced = 100;
    Benchmark benchmark = instances_lod(engine, count);
    std::vector<Entity> copies = benchmark.scene.entities();
    copies = {copies.begin() + 1, copies.end() - 1}; // without the floor and the sun
    benchmark.move = [scene = benchmark.scene, copies, changes = 0.0](Camera&, double t) mutable {
        for (std::size_t change = 0; change < moved + replaced; ++change) {
            Entity& copy =
                copies[static_cast<std::size_t>(frac(golden * changes++) * static_cast<double>(copies.size()))];
            Transform place = copy.transform();
            place.position.y = 0.8 + 0.25 * std::sin(t);
            if (change < moved) {
                copy.set_position(place.position);
            } else {
                std::exchange(copy, scene.add(*copy.get<MeshInstance>(), place)).destroy();
            }
        }
    };
    return benchmark;
}

Benchmark sky(const Engine& engine, int percent) {
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{.mesh = Mesh(floor_mesh(20'000)), .casts_shadows = false});
    Settings& settings = scene.settings();
    settings.gi.mode = GiMode::off;
    settings.sky.mode = SkyMode::atmosphere;
    settings.clouds.coverage = static_cast<float>(percent) / 100;
    settings.day = {.hour = 16.0F, .rate = 600};
    auto move = [](Camera& camera, double t) {
        camera.eye = {0, 2, 0};
        camera.target = camera.eye + glm::dvec3(std::cos(1.2 * t), 0.5, std::sin(1.2 * t));
    };
    return {.scene = scene, .camera = {.lens = {.fov = 60}}, .warm_up_frames = 60, .frames = 300, .move = move};
}

Benchmark sponza(const Engine& engine, const Model& model) {
    Scene scene = engine.create_scene();
    scene.add(model);
    scene.settings().quality = Quality::high;
    scene.settings().sky.mode = SkyMode::gradient;

    auto move = [sun = scene.add(Sun{})](Camera& camera, double t) mutable {
        const double heading = 0.6 * std::sin(1.5 * t);
        camera.eye = {-9 + 3 * t, 1.7, -0.3};
        camera.target = camera.eye + glm::dvec3(std::cos(heading), 0.15, std::sin(heading));
        sun.set(Sun{.direction = {0.3 * std::cos(0.2 * t), -1, 0.3 * std::sin(0.2 * t)}, .lux = 100'000});
    };
    return {.scene = scene, .camera = {.lens = {.fov = 60}}, .warm_up_frames = 60, .frames = 300, .move = move};
}

Benchmark sponza_lights(const Engine& engine, const Model& model) {
    Benchmark benchmark = sponza(engine, model);
    benchmark.scene.settings().shadows.filter = ShadowFilter::pcf;
    benchmark.scene.settings().gi.mode = GiMode::off;
    add_moving_lights(benchmark, small_light_count, small_light);
    return benchmark;
}

Benchmark sponza_lamps(const Engine& engine, const Model& model) {
    Benchmark benchmark = sponza(engine, model);
    benchmark.scene.settings().gi.mode = GiMode::off;
    add_moving_lights(benchmark, 64, {.candela = 20'000, .range = 6, .radius = 0.05F});
    return benchmark;
}

Benchmark sponza_full(const Engine& engine, const Model& model) {
    Benchmark benchmark = sponza(engine, model);
    std::vector<Entity> lamps = add_moving_lights(benchmark, small_light_count, small_light);
    for (int k = 0; Entity& lamp : std::span(lamps).first(16)) {
        lamp.set(PointLight{.color = light_hue(k++), .candela = small_light.candela, .range = 6});
    }
    Settings& settings = benchmark.scene.settings();
    settings.gi.mode = GiMode::traced;
    settings.gi.reflections = true;
    settings.fog = {.mode = FogMode::volumetric, .extinction = 0.02F};
    settings.sky.mode = SkyMode::atmosphere;
    settings.clouds.coverage = 0.5F;
    return benchmark;
}

} // namespace gloam::bench
