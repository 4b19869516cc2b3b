// Hills with a crater, grass and trees, under an afternoon sky.

#include "scenes.h"

gloam::Scene examples::terrain(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    HeightField hills = make_height_field({129, 129}, 1, {.height = 20, .hill_size = 120});
    hills.crater({.center = {64, 84}, .radius = 6}, 2);

    Entity ground = scene.add(Terrain{.height_field = hills, .layers = terrain_layers::landscape(0)});
    ground.set(Grass{.layer = terrain_layers::grass_index});
    ground.set(Scatter{.models = {{make_tree({.species = Species::spruce})}}, .density = 0.002F, .spacing = 6});

    scene.settings().day.hour = 16.0F;
    scene.add(Lens{}, Transform::looking({64, hills.height_at({64, 100}) + 5, 100}, {64, 10, 40}));
    return scene;
}
