// What stands and grows in and around the courtyard.

#include "demo/courtyard.h"
#include "demo/materials.h"
#include "demo/random.h"

#include <gloam/shapes.h>

#include <cmath>

namespace gloam::demo {
namespace {

constexpr glm::vec3 leaf_green{0.13, 0.3, 0.05};

void add_shape(Scene& scene, const MeshData& mesh, const MaterialData& material,
               const glm::vec3& position = {0, 0, 0}) {
    scene.add(MeshInstance{.mesh = Mesh(mesh), .material = Material(material)}, {.position = position});
}

void add_ball(Scene& scene, const glm::vec3& foot, float radius, const MaterialData& material) {
    add_shape(scene, shapes::sphere(radius, 64), material, foot + glm::vec3(0, radius, 0));
}

void add_fountain(Scene& scene, const MaterialData& stone) {
    MeshData basin = lathe({{1.5, 0}, {1.5, 0.07}, {1.4, 0.07}}, 64);
    append(basin,
           lathe({{1.4, 0.3}, {1.46, 0.31}, {1.48, 0.35}, {1.46, 0.39}, {1.4, 0.4}, {1.24, 0.4}, {1.22, 0.25}}, 64));
    append(basin, lathe({{0.3, 0.25},
                         {0.28, 0.36},
                         {0.16, 0.42},
                         {0.11, 0.55},
                         {0.14, 0.68},
                         {0.27, 0.78},
                         {0.29, 0.84},
                         {0, 0.84}},
                        32));
    add_shape(scene, basin, stone);
    add_shape(scene, lathe({{1.4, 0.07}, {1.4, 0.3}}, 64), wall_tiles());

    const auto ripples = [](glm::vec2 t) {
        const glm::vec3 outward(std::cos(2 * pi * t.x), 0, std::sin(2 * pi * t.x));
        const float slope = 0.05F * std::sin(50 * t.y + 2 * std::sin(6 * pi * t.x));
        return SurfacePoint{outward * 1.25F * t.y + glm::vec3(0, 0.32, 0), outward * slope + glm::vec3(0, 1, 0), t};
    };
    add_shape(scene, surface({64, 48}, ripples), {.base_color = {0.01, 0.09, 0.1}, .roughness = 0.08F});
    add_ball(scene, {0, 0.8, 0}, 0.42F, {.base_color = {1, 0.72, 0.3}, .metallic = 1, .roughness = 0.22F});
}

void add_balls(Scene& scene) {
    add_ball(scene, {2.3, 0, 0.4}, 0.36F, {.base_color = {0.95, 0.95, 0.97}, .metallic = 1, .roughness = 0.08F});
    add_ball(scene, {2.1, 0, 1.3}, 0.22F, {.base_color = {0.5, 0.02, 0.02}, .roughness = 0.12F});
    add_ball(scene, {-1.9, 0, 1.5}, 0.32F, {.base_color = {0.02, 0.1, 0.5}, .roughness = 0.12F});
    add_ball(scene, {-1.2, 0, 1.9}, 0.19F, {.base_color = {0.95, 0.55, 0.4}, .metallic = 1, .roughness = 0.35F});
}

void add_orange_trees(Scene& scene, const Material& leaves, const MaterialData& clay) {
    constexpr glm::vec3 crown{0, 2.0, 0};
    constexpr glm::vec3 crown_radii{0.75, 0.68, 0.75};
    MeshData fruit;
    Random random(1);
    for (int i = 0; i < 40; ++i) {
        append(fruit, shapes::sphere(0.045F, 10), moved(crown + random.direction() * crown_radii));
    }
    MeshData greenery;
    append(greenery, foliage(crown_radii, 600, leaf_green, 2), moved(crown));
    const MeshData pot = lathe({{0.24, 0},
                                {0.35, 0.2},
                                {0.4, 0.42},
                                {0.39, 0.6},
                                {0.44, 0.62},
                                {0.44, 0.69},
                                {0.37, 0.69},
                                {0.36, 0.6},
                                {0, 0.6}},
                               32);
    const MeshData trunk = lathe({{0.06, 0.6}, {0.04, 0.8}, {0.03, 2}}, 10);
    const std::array tree{
        MeshInstance{.mesh = Mesh(pot), .material = Material(clay)},
        MeshInstance{.mesh = Mesh(trunk), .material = Material({.base_color = {0.1, 0.06, 0.03}, .roughness = 0.9F})},
        MeshInstance{.mesh = Mesh(greenery), .material = leaves},
        MeshInstance{.mesh = Mesh(fruit), .material = Material({.base_color = {0.9, 0.3, 0.02}, .roughness = 0.4F})}};

    for (const glm::vec2 place : {glm::vec2(-4.3, -4.3), {4.3, -4.3}, {-4.3, 4.3}, {4.3, 4.3}}) {
        for (const MeshInstance& part : tree) {
            scene.add(part, {.position = {place.x, 0, place.y}});
        }
    }
}

/// Bougainvillea that lies along the eaves and spills down above the columns.
void add_vines(Scene& scene, const Material& leaves) {
    constexpr glm::vec3 blossom{0.85, 0.05, 0.3};
    MeshData vines;
    int seed = 10;
    const auto add_clump = [&](const glm::vec3& radii, const glm::mat4& place) {
        append(vines, foliage(radii, 110, leaf_green, seed++), place);
        append(vines, foliage(radii * 1.1F, 90, blossom, seed++), place);
    };
    for (const auto& [turn, bay] : {std::pair(0.0F, 0), {0.0F, 3}, {-pi / 2, 1}, {west_turn, 3}, {pi, 2}}) {
        const glm::mat4 top = turned(turn) * moved({bay_centre(bay) + bay_width / 2, eaves_height, 0.4F - court_half});
        add_clump({0.9, 0.25, 0.25}, top * moved({-0.5, 0.05, 0}));
        add_clump({0.7, 0.3, 0.25}, top * moved({0.5, -0.05, 0}));
        add_clump({0.28, 0.75, 0.15}, top * moved({0, -0.6, -0.05}));
    }
    scene.add(MeshInstance{.mesh = Mesh(vines), .material = leaves});
}

void add_cypresses(Scene& scene, const Material& leaves) {
    MeshData tree = foliage({0.55, 3, 0.55}, 1400, {0.07, 0.16, 0.05}, 3);
    for (glm::vec3& position : tree.positions) {
        const float taper = 0.85F - 0.16F * position.y;
        position = {position.x * taper, position.y + 2.8F, position.z * taper};
    }
    const MeshInstance cypress{.mesh = Mesh(tree), .material = leaves};
    for (const glm::vec3 place : {glm::vec3(3.4, 1.75, -11), {5.4, 1.5, -11.5}, {-6, 1.6, -12}, {11.5, 1.7, 0}}) {
        scene.add(cypress, {.position = {place.x, 0, place.z}, .scale = glm::vec3(place.y)});
    }
}

} // namespace

void add_garden(Scene& scene) {
    MaterialData stone = mottled();
    MaterialData clay = stone;
    stone.base_color = {0.82, 0.76, 0.66};
    clay.base_color = {0.55, 0.2, 0.1};
    const Material greenery(leaves());

    add_fountain(scene, stone);
    add_balls(scene);
    add_orange_trees(scene, greenery, clay);
    add_vines(scene, greenery);
    add_cypresses(scene, greenery);
}

} // namespace gloam::demo
