// A GI module and a pass of one's own join the renderer.

#include "scenes.h"

gloam::Scene examples::extensions(const gloam::Engine& engine) {
    using namespace gloam;
    Scene scene = engine.create_scene();
    scene.add(MeshInstance{Mesh(shapes::kit(KitShape::floor, {8, 0.2, 8}))});
    scene.add(MeshInstance{Mesh(shapes::kit(KitShape::arch, {4, 3, 2}))});

    scene.settings().sky.lighting = false; // the module takes the sky's place
    scene.add(engine.load_extension(examples::folder / "extensions/sky_columns.gi"));

    Extension ink = engine.load_extension(examples::folder / "extensions/ink.pass");
    ink.set_parameter("width", 2.0F);
    scene.add(ink);
    return scene;
}
