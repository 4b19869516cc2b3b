#include "demo/demo.h"
#include "demo/materials.h"
#include "demo/meshes.h"

#include <gloam/decal.h>
#include <gloam/effects.h>
#include <gloam/physics.h>
#include <gloam/shapes.h>

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::demo {
namespace {

constexpr glm::vec3 fire_place{-3.4F, 0, 3.2F};
constexpr glm::vec3 orb_place{4.3F, 1.3F, 2};
constexpr glm::vec3 blast_place{0.6F, 0, -8.5F};
constexpr glm::vec3 gun_place{-7.2F, 1.15F, -1.5F};
constexpr glm::vec3 target_place{-0.2F, 3.1F, -14.5F};

Transform aimed(const glm::vec3& from, const glm::vec3& at) {
    return {.position = from, .rotation = glm::quatLookAt(glm::normalize(at - from), {0, 1, 0})};
}

void add_mesh(Scene& scene, const MeshData& mesh, const MaterialData& material, const Transform& transform = {}) {
    scene.add(MeshInstance{.mesh = Mesh(mesh), .material = Material(material)}, transform);
}

/// Level in the middle, and dunes beyond.
MeshData desert() {
    const auto point_at = [](glm::vec2 uv) {
        const glm::vec2 side = (2.0F * uv) - 1.0F;
        const glm::vec2 place = side * (25.0F + (275.0F * side * side)) * glm::vec2(1, -1);
        const float crest = 1 - std::abs(noise((place / 600.0F) + 0.5F, 5));
        const float height = (14 * crest * crest * glm::smoothstep(25.0F, 220.0F, glm::length(place))) +
                             (0.05F * noise(place / 60.0F, 24)) - 0.06F;
        return glm::vec3(place.x, height, place.y);
    };
    return surface({200, 200}, [&](glm::vec2 uv) {
        const glm::vec3 point = point_at(uv);
        const glm::vec3 normal =
            glm::cross(point_at(uv + glm::vec2(1e-3F, 0)) - point, point_at(uv + glm::vec2(0, 1e-3F)) - point);
        return SurfacePoint{point, glm::normalize(normal), {point.x, point.z}};
    });
}

MeshData column(float height) {
    MeshData mesh = block({-0.55F, -0.2F, -0.55F}, {0.55F, 0.3F, 0.55F});
    for (int drum = 0; drum < static_cast<int>(height); ++drum) {
        const float foot = 0.3F + static_cast<float>(drum);
        const float radius = 0.42F - (0.012F * foot);
        append(mesh, lathe({{radius - 0.03F, foot},
                            {radius, foot + 0.03F},
                            {radius - 0.01F, foot + 0.97F},
                            {radius - 0.04F, foot + 1},
                            {0, foot + 1}},
                           28));
    }
    return mesh;
}

void add_ruins(Scene& scene) {
    add_mesh(scene, desert(), tinted(mottled(), {0.52, 0.36, 0.2}));
    MeshData stone;
    for (float x = -12; const float height : {3.0F, 5.0F, 5.0F, 2.0F, 1.0F, 1.0F, 4.0F, 5.0F, 5.0F}) {
        append(stone, column(height), moved({x, 0, -15}));
        x += 3.2F;
    }
    append(stone, block({-9.5F, 5.3F, -15.5F}, {-4.9F, 6, -14.5F}));
    append(stone, block({9.7F, 5.3F, -15.5F}, {14.3F, 6, -14.5F}));
    append(stone, arched_wall({4.6F, 2.8F}, 0.8F, 1.7F), moved({-11, -0.1F, -9}) * turned(0.5F));
    append(stone, block({-1.3F, -0.2F, -1.3F}, {1.3F, 0.08F, 1.3F}), moved({orb_place.x, 0, orb_place.z}));
    for (int index = 0; index < 70; ++index) {
        const auto value = [index](int row) { return cell_value({index, row}, 128); };
        const glm::vec3 half = glm::vec3(1.4F, 0.8F, 1) * (0.05F + (0.4F * std::pow(value(0), 4.0F)));
        append(stone, block(-half, half),
               glm::rotate(moved({(26 * value(1)) - 13, 0, (18 * value(2)) - 16}) * turned(3 * value(3)),
                           0.4F * value(4), {1, 0, 0}));
    }
    add_mesh(scene, stone, tinted(mottled(), {0.56, 0.46, 0.34}));
}

/// It has run for so long when the clock starts, and repeats if it has a period.
void play(Scene& scene, Effect effect, const Transform& transform, float head_start, std::optional<float> period = {}) {
    for (EffectPart& part : effect.parts) {
        part.emitter.head_start = head_start;
        part.emitter.period = period;
    }
    effect.brightness = 0.4F; // They are made for daylight.
    play_effect(scene, effect, transform);
}

void add_camp_fire(Scene& scene) {
    MeshData logs;
    MeshData stones;
    for (int index = 0; index < 13; ++index) {
        const glm::mat4 around = turned(2 * pi * static_cast<float>(index) / 13);
        const float size = 0.13F + (0.03F * cell_value({index, 9}, 128));
        append(stones, lathe({{size, -0.1F}, {1.15F * size, 0.04F}, {0.8F * size, size}, {0, 1.15F * size}}, 7),
               around * moved({0.68F, 0, 0}));
        if (index % 2 == 0) {
            append(logs, lathe({{0, 0}, {0.06F, 0}, {0.05F, 0.62F}, {0, 0.62F}}, 8),
                   glm::rotate(around * moved({0.5F, 0, 0}), 0.95F, {0, 0, 1}));
        }
    }
    add_mesh(scene, logs, tinted(mottled(), {0.03, 0.02, 0.015}), {.position = fire_place});
    add_mesh(scene, stones, tinted(mottled(), {0.16, 0.15, 0.14}), {.position = fire_place});
    play(scene, effects::fire(), {.position = fire_place, .scale = glm::vec3(1.2F)}, 5);
}

/// A disc of motes in orbit, which drag slowly brings down.
void add_orb(Scene& scene) {
    constexpr float strength = 3;
    constexpr float radius = 1.5F;
    constexpr glm::vec3 blue(0.12F, 0.45F, 1);
    const Transform tilted{.position = orb_place,
                           .rotation = glm::angleAxis(0.5F, glm::normalize(glm::vec3(1, 0, 0.3F)))};
    add_mesh(scene, shapes::sphere(0.1F),
             {
                 .base_color = glm::vec3(0),
                 .emission = 40'000.0F * blue,
             },
             tilted);
    scene.add(Attractor{.strength = strength, .radius = 0.2F, .range = 2.4F, .absorbs = true}, tilted);
    scene.add(PointLight{.color = blue, .candela = 4000, .range = 9.0F, .casts_shadows = false}, tilted);
    for (const double side : {-1, 1}) {
        const glm::vec3 ahead(0, 0, -side);
        scene.add(
            Emitter{
                .rate = 12'000,
                .head_start = 9,
                .life = 9,
                .launch = {.size = {0.5F, 0.03F, 0.3F},
                           .direction = ahead,
                           .spread = 2,
                           .speed = std::sqrt(strength / radius),
                           .speed_variation = 0.12F},
                .motion = {.gravity = glm::vec3(0), .drag = 0.09F, .wind = 0, .turbulence = 0.12F, .eddy_size = 0.35F},
                .look = {.blend = ParticleBlend::additive,
                         .keys = {{.size = 0.008F},
                                  {.at = 0.2F, .size = 0.008F, .emission = {120, 60, 700}},
                                  {.at = 0.6F, .size = 0.008F, .emission = 600.0F * blue},
                                  {.at = 1, .size = 0.008F, .emission = {150, 400, 600}}},
                         .size_variation = 0.7F,
                         .stretch = 0.015F}},
            {.position = orb_place + (tilted.rotation * glm::vec3(side * radius, 0, 0)), .rotation = tilted.rotation});
    }
}

void add_gun(Scene& scene) {
    constexpr float period = 0.15F;
    const Transform muzzle = aimed(gun_place, target_place);
    MeshData gun = block({-0.07F, -0.09F, 0.7F}, {0.07F, 0.08F, 1.3F});
    append(gun, lathe({{0.022F, 0}, {0.022F, 0.25F}, {0.04F, 0.25F}, {0.04F, 0.7F}}, 12),
           glm::rotate(glm::mat4(1), pi / 2, {1, 0, 0}));
    for (const float leg : {0.0F, 1.0F, 2.0F}) {
        append(gun, lathe({{0.018F, -1.4F}, {0.025F, 0}}, 8),
               glm::rotate(moved({0, -0.08F, 0.95F}) * turned(2 * pi * leg / 3), 0.5F, {1, 0, 0}));
    }
    add_mesh(scene, gun, {.base_color = glm::vec3(0.08F), .metallic = 1, .roughness = 0.45F}, muzzle);
    play(scene, effects::muzzle_flash(), muzzle, 1.52F, period);
    play(scene, effects::tracer(), muzzle, 1.57F, period);
}

/// Scorched sand, and a column that has been shot at.
void add_marks(Scene& scene) {
    leave_mark(scene, {.point = blast_place, .normal = {0, 1, 0}}, decals::scorch_mark(7));
    leave_mark(scene, {.point = fire_place, .normal = {0, 1, 0}}, decals::scorch_mark(2.8F));
    const Decal hole = decals::bullet_hole(0.3F);
    for (int index = 0; index < 9; ++index) {
        const glm::vec3 out = turned((1.9F * cell_value({index, 20}, 128)) - 1.5F)[2];
        const glm::vec3 middle(7.2F, 1.2F + (0.33F * static_cast<float>(index)), -15);
        leave_mark(scene, {.point = middle + (0.385F * out), .normal = out}, hole);
    }
}

} // namespace

Scene particles(const Engine& engine) {
    Scene scene = engine.create_scene();
    add_ruins(scene);
    add_camp_fire(scene);
    add_orb(scene);
    add_gun(scene);
    add_marks(scene);
    play(scene, effects::explosion(), {.position = blast_place, .scale = glm::vec3(1.25F)}, 0.6F, 6);
    Transform ricochet = aimed({7.2F, 4.3F, -14.7F}, {7, 6, -13});
    ricochet.scale = glm::vec3(1.5F);
    play(scene, effects::sparks(), ricochet, 2, 0.35F);
    play(scene, effects::smoke(), {.position = {-13, 0, -22}, .scale = glm::vec3(1.6F)}, 8);
    play(scene, effects::dust(), {.position = {7.5, 0, -5}, .scale = glm::vec3(1.5F)}, 0.6F, 3);
    scene.add(Lens{.fov = 44, .near_plane = 0.2F}, aimed({0, 1.7F, 11}, {0, 2.7F, -4})).set_name("ruins view");

    Settings& settings = scene.settings();
    settings.wind = {.velocity = {1.2F, 0, -0.4F}};
    settings.sky = {.mode = SkyMode::atmosphere, .ground = 0.25F};
    scene.add(Sun{.direction = {1, -0.015F, 0.25F}});
    settings.gi.voxel_size = 0.25F;
    settings.post.exposure = 10.5F;
    settings.post.tone_mapper = ToneMapper::aces;
    scene.update(0); // The emitters take their head start.
    return scene;
}

} // namespace gloam::demo
