// A basilica whose nave runs along Z. The sun falls through its west side (-X), onto green tiles in the aisle and a
// red carpet in the nave, and each tints the haze above it.

#include "demo/demo.h"
#include "demo/materials.h"
#include "demo/meshes.h"

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <string>
#include <utility>

namespace gloam::demo {
namespace {

constexpr int bays = 8;
constexpr float bay = 3;
constexpr float half_length = bays * bay / 2;
/// From the middle to the columns, and to the outer walls.
constexpr float nave = 4;
constexpr float aisle = 7;
constexpr float half_wall = 0.2F;
/// The heights of the capitals, of the aisles' ceiling, and of the vault's foot.
constexpr float capitals = 3.2F;
constexpr float ceiling = 5;
constexpr float vault = 8.6F;

/// All of the triangles, by material.
struct Hall {
    MeshData stone;
    MeshData plaster;
    MeshData brick;
    MeshData timber;
    MeshData brass;
};

/// Lays a shape from `lathe` on its side, so that it turns from +X over the top.
glm::mat4 upright(const glm::mat4& place) {
    return glm::rotate(place, pi / 2, {1, 0, 0});
}

MeshData ring(float inner, float outer, float half_depth, int steps, float angle) {
    return lathe(
        {{inner, -half_depth}, {outer, -half_depth}, {outer, half_depth}, {inner, half_depth}, {inner, -half_depth}},
        steps, angle);
}

void add_striped_arch(Hall& hall, const glm::mat4& place, float radius, float width, int stones) {
    const float turn = pi / static_cast<float>(stones);
    const MeshData stone = ring(radius, radius + width, half_wall + 0.04F, 2, turn);
    for (int index = 0; index < stones; ++index) {
        append(index % 2 == 0 ? hall.stone : hall.brick, stone,
               upright(place) * turned(turn * static_cast<float>(index)));
    }
}

/// A wall that stands on `place`, with a round-headed window of two lights.
void add_window_wall(Hall& hall, const glm::mat4& place, glm::vec2 size, float sill, float spring, float radius) {
    const auto add_block = [&](MeshData& mesh, glm::vec2 min, glm::vec2 max, float half_depth) {
        append(mesh, block({min, -half_depth}, {max, half_depth}), place);
    };
    const float jamb = radius + 0.1F;
    add_block(hall.plaster, {-size.x / 2, 0}, {size.x / 2, sill}, half_wall);
    add_block(hall.plaster, {-size.x / 2, sill}, {-jamb, spring}, half_wall);
    add_block(hall.plaster, {jamb, sill}, {size.x / 2, spring}, half_wall);
    const glm::mat4 head = place * moved({0, spring, 0});
    append(hall.plaster, arched_wall({size.x, size.y - spring}, 2 * half_wall, jamb), head);
    add_striped_arch(hall, head, radius, 0.2F, 9);
    add_block(hall.stone, {-radius - 0.2F, sill}, {-radius, spring}, half_wall + 0.04F);
    add_block(hall.stone, {radius, sill}, {radius + 0.2F, spring}, half_wall + 0.04F);
    add_block(hall.stone, {-radius - 0.3F, sill - 0.1F}, {radius + 0.3F, sill + 0.02F}, half_wall + 0.1F);

    add_block(hall.stone, {-0.05F, sill}, {0.05F, spring}, 0.05F);
    add_block(hall.timber, {-radius, ((sill + spring) / 2) - 0.03F}, {radius, ((sill + spring) / 2) + 0.03F}, 0.03F);
    for (const float x : {-radius / 2, radius / 2}) {
        append(hall.stone, ring((radius / 2) - 0.05F, (radius / 2) + 0.04F, 0.05F, 10, pi),
               upright(head * moved({x, 0, 0})));
    }
}

void add_column(Hall& hall, const glm::mat4& place) {
    append(hall.stone, block({-0.38, 0, -0.38}, {0.38, 0.25, 0.38}), place);
    append(hall.stone,
           lathe({{0.33, 0.25},
                  {0.35, 0.31},
                  {0.32, 0.37},
                  {0.24, 0.43},
                  {0.235, 1.2},
                  {0.2, 2.6},
                  {0.25, 2.63},
                  {0.21, 2.69},
                  {0.25, 2.88},
                  {0.35, 3.05}},
                 24),
           place);
    append(hall.stone, block({-0.37, 3.05, -0.37}, {0.37, capitals, 0.37}), place);
    append(hall.stone, block({-0.2, ceiling, -0.34}, {0.2, vault, 0.34}), place);
}

/// One bay of the side that lies toward -Z of `place`.
void add_bay(Hall& hall, const glm::mat4& place) {
    const glm::mat4 arcade = place * moved({0, 0, -nave});
    add_striped_arch(hall, arcade * moved({0, capitals, 0}), 1.2F, 0.3F, 13);
    append(hall.plaster, arched_wall({bay, ceiling - capitals}, 2 * half_wall, 1.3F), arcade * moved({0, capitals, 0}));
    append(hall.stone, block({-bay / 2, ceiling - 0.1F, -0.3}, {bay / 2, ceiling + 0.08F, 0.3}), arcade);
    append(hall.stone, block({-bay / 2, vault - 0.15F, -0.3}, {bay / 2, vault + 0.05F, 0.38}), arcade);
    add_window_wall(hall, arcade * moved({0, ceiling, 0}), {bay, vault - ceiling}, 0.7F, 2.3F, 0.55F);
    add_window_wall(hall, place * moved({0, 0, -aisle}), {bay, ceiling}, 1.6F, 3.6F, 0.6F);
    append(hall.timber, block({-bay / 2, ceiling - 0.05F, -aisle - half_wall}, {bay / 2, ceiling + 0.2F, -nave}),
           place);
    for (const float x : {-1.0F, 0.0F, 1.0F}) {
        append(hall.timber, block({x - 0.08F, ceiling - 0.27F, -aisle}, {x + 0.08F, ceiling, -nave}), place);
    }
}

/// A hoop of candles, on a rod from the vault.
void add_chandelier(Hall& hall, Scene& scene, const glm::vec3& center) {
    constexpr int candles = 12;
    constexpr float radius = 0.8F;
    constexpr glm::vec3 flame{1, 0.5, 0.16};
    append(hall.brass, ring(radius - 0.02F, radius + 0.02F, 0.04F, 36, 2 * pi), moved(center));
    append(hall.brass, lathe({{0.012, center.y}, {0.012, vault + nave}}, 6), moved({center.x, 0, center.z}));
    MeshData flames;
    for (int index = 0; index < candles; ++index) {
        const glm::mat4 spoke = moved(center) * turned(2 * pi * static_cast<float>(index) / candles);
        if (index % 3 == 0) {
            append(hall.brass, block({0, -0.01, -0.01}, {radius, 0.01, 0.01}), spoke);
        }
        append(hall.stone, lathe({{0.02, 0}, {0.02, 0.2}, {0, 0.2}}, 8), spoke * moved({radius, 0, 0}));
        append(flames, lathe({{0, 0.2}, {0.022, 0.235}, {0, 0.31}}, 8), spoke * moved({radius, 0, 0}));
    }
    scene.add(MeshInstance{.mesh = Mesh(flames),
                           .material = Material({.base_color = glm::vec3(0), .emission = 20'000.0F * flame}),
                           .casts_shadows = false});
}

Hall build_hall() {
    Hall hall;
    for (const float turn : {pi / 2, -pi / 2}) {
        for (int index = 0; index <= bays; ++index) {
            const float along = (static_cast<float>(index) * bay) - half_length;
            add_column(hall, turned(turn) * moved({along, 0, -nave}));
            if (index < bays) {
                add_bay(hall, turned(turn) * moved({along + (bay / 2), 0, 0}));
            }
            if (turn > 0) {
                add_striped_arch(hall, moved({0, vault, along}), nave - 0.4F, 0.3F, 31);
            }
        }
    }
    append(hall.plaster, ring(nave - half_wall, nave + half_wall, half_length, 32, pi), upright(moved({0, vault, 0})));

    constexpr glm::vec2 gable{2 * (nave + half_wall), vault + nave + half_wall};
    append(hall.plaster, block({-gable.x / 2, 0, half_length}, {gable.x / 2, gable.y, half_length + 0.4F}));
    add_window_wall(hall, moved({0, 0, -half_length}), gable, 3.4F, 7.6F, 1.1F);
    for (const float z : {-half_length, half_length}) {
        for (const float x : {-(nave + aisle) / 2, (nave + aisle) / 2}) {
            append(hall.plaster, block({-1.6, 0, -0.19}, {1.6, ceiling, 0.19}), moved({x, 0, z}));
        }
    }
    for (const float step : {1.0F, 2.0F, 3.0F}) {
        append(hall.stone, block({-nave, 0, -half_length}, {nave, 0.16F * step, -8.2F - (0.4F * step)}));
    }
    append(hall.stone, block({-0.9, 0, -11.2}, {0.9, 1.35, -10.5}));
    append(hall.stone, block({-1.05, 1.35, -11.3}, {1.05, 1.47, -10.4}));
    return hall;
}

void add_surfaces(Scene& scene) {
    const auto add = [&](const std::string& name, MeshData mesh, MaterialData material) {
        scene.add(MeshInstance{Mesh(std::move(mesh)), Material(std::move(material))}).set_name(name);
    };
    Hall hall = build_hall();
    for (const float z : {-4.5F, 1.5F}) {
        add_chandelier(hall, scene, {0, 4.6, z});
    }
    const MaterialData masonry = mottled();
    add("stone", hall.stone, tinted(masonry, {0.66, 0.63, 0.57}));
    add("plaster", hall.plaster, tinted(masonry, {0.6, 0.56, 0.5}));
    add("brick", hall.brick, tinted(masonry, {0.36, 0.15, 0.1}));
    add("timber", hall.timber, tinted(masonry, {0.14, 0.08, 0.04}));
    add("brass", hall.brass, {.base_color = {0.7, 0.5, 0.2}, .metallic = 1, .roughness = 0.5F});

    add("floor", block({-aisle - 0.3F, -0.3, -half_length - 0.3F}, {aisle + 0.3F, 0, half_length + 0.3F}),
        floor_tiles());
    MeshData aisles = block({-aisle, 0, -half_length}, {0.4F - nave, 0.02, half_length});
    append(aisles, block({nave - 0.4F, 0, -half_length}, {aisle, 0.02, half_length}));
    add("aisles", aisles, tinted(wall_tiles(), {0.3, 1, 0.9}));
    add("border", block({-2.85, 0, -8.4}, {2.85, 0.012, half_length}), tinted(masonry, {0.6, 0.38, 0.08}));
    add("carpet", block({-2.7, 0, -8.25}, {2.7, 0.02, half_length}), tinted(masonry, {0.55, 0.045, 0.03}));
}

} // namespace

Scene shafts(const Engine& engine) {
    Scene scene = engine.create_scene();
    add_surfaces(scene);
    scene.add(Sun{.direction = {1, -1.25, 0.16}, .color = {1, 0.9, 0.74}, .lux = 90'000}).set_name("sun");
    scene
        .add(FogVolume{.shape = FogShape::sphere, .size = {7, 4, 5}, .extinction = 0.15F, .softness = 1},
             {.position = {0, 1, -9.5}})
        .set_name("incense");

    Settings& settings = scene.settings();
    settings.sky = {.mode = SkyMode::gradient, .color = {900, 1700, 3600}, .horizon = {2200, 2700, 3400}};
    settings.fog = {.mode = FogMode::volumetric, .extinction = 0.016F, .anisotropy = 0.35F, .height = 8, .falloff = 3};
    settings.post = {.exposure_compensation = 0.3F, .tone_mapper = ToneMapper::neutral};

    const glm::vec3 eye{3, 1.6, 10.8};
    const glm::quat rotation = glm::quatLookAt(glm::normalize(glm::vec3(-3, 3.4, 0) - eye), {0, 1, 0});
    scene.add(Lens{.fov = 58, .near_plane = 0.1F}, {.position = eye, .rotation = rotation}).set_name("nave");
    return scene;
}

} // namespace gloam::demo
