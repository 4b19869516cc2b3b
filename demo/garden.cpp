// What grows in and around the courtyard.

#include "demo/courtyard.h"
#include "demo/materials.h"
#include "demo/meshes.h"

#include <gloam/shapes.h>

#include <cmath>

namespace gloam::demo {
namespace {

constexpr glm::vec3 leaf_green{0.13, 0.3, 0.05};

void add_orange_trees(Scene& scene, const Material& leaves) {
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
        MeshInstance{.mesh = Mesh(pot), .material = Material(tinted(mottled(), {0.55, 0.2, 0.1}))},
        MeshInstance{.mesh = Mesh(trunk), .material = Material({.base_color = {0.1, 0.06, 0.03}, .roughness = 0.9F})},
        MeshInstance{.mesh = Mesh(greenery), .material = leaves},
        MeshInstance{.mesh = Mesh(fruit), .material = Material({.base_color = {0.9, 0.3, 0.02}, .roughness = 0.4F})}};

    for (const glm::vec2 place : tree_places) {
        for (const MeshInstance& part : tree) {
            scene.add(part, {.position = {place.x, 0, place.y}});
        }
        const glm::vec2 inward = place * 0.8F;
        scene.add(SpotLight{.direction = {place.x - inward.x, 1.9, place.y - inward.y},
                            .color = {1, 0.75, 0.4},
                            .candela = 1500,
                            .range = 3.5F,
                            .outer_angle = 32,
                            .radius = 0.05F},
                  {.position = {inward.x, 0.1, inward.y}});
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
    for (const auto& [turn, bay] : {std::pair(0.0F, 1), {0.0F, 3}, {-pi / 2, 1}, {west_turn, 1}, {west_turn, 3}}) {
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
    for (const glm::vec3 place : {glm::vec3(-8.2, 1.75, -11), {-10.2, 1.55, -11.2}, {-2, 1.7, -11}, {11.5, 1.9, 0}}) {
        scene.add(cypress, {.position = {place.x, -1, place.z}, .scale = glm::vec3(place.y)});
    }
}

} // namespace

void add_garden(Scene& scene) {
    const Material greenery(leaves());
    add_orange_trees(scene, greenery);
    add_vines(scene, greenery);
    add_cypresses(scene, greenery);
}

} // namespace gloam::demo
