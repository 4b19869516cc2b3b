#include "bench/meshes.h"
#include "bench/scenes.h"

#include <gloam/shapes.h>

namespace gloam::bench {

Benchmark cloth(const Engine& engine, int side) {
    if (side < 2 || side > 1024) {
        throw Error("bench cloth: N must be from 2 to 1024");
    }
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{.mesh = Mesh(floor_mesh(50)), .casts_shadows = false})
        .set(ClothCollider{.shape = ClothColliderShape::ground});
    scene.add(MeshInstance{.mesh = Mesh(shapes::cylinder(0.05F, 6))}, {.position = {-2.07, 3, 0}})
        .set(ClothCollider{.shape = ClothColliderShape::capsule, .radius = 0.05F, .height = 6});
    scene.add(MeshInstance{.mesh = Mesh(shapes::sphere(0.6F))}, {.position = {0.5, 2.2, -0.7}})
        .set(ClothCollider{.radius = 0.6F});

    Entity flag = scene.add(MeshInstance{.mesh = Mesh(shapes::sheet({4, 4}, {side, side}), {}),
                                         .material = Material({.base_color = {0.6, 0.05, 0.03}, .roughness = 0.7F})},
                            {.position = {0, 4, 0}});
    flag.set(Cloth{.bend = 1});
    scene.add(ClothPin{.size = {0, 4, 0}}, {.position = {-2, 0, 0}}).set_parent(flag);
    scene.add(Sun{.direction = {-2, -2, -1}});

    scene.settings().wind.velocity = {8, 0, -1};
    scene.settings().gi.mode = GiMode::off;
    return {.scene = scene,
            .camera = {.eye = {1, 3, 7}, .target = {0, 3.2, 0}, .lens = {.fov = 60}},
            .warm_up_frames = 60,
            .frames = 300};
}

} // namespace gloam::bench
