// Builds a mesh and a texture from arrays, renders them into memory, and saves still.png.

#include <gloam/gloam.h>

#include <iostream>

int main() try {
    constexpr glm::u8vec4 light{230, 225, 215, 255};
    constexpr glm::u8vec4 dark{70, 80, 95, 255};
    const gloam::Texture checks(gloam::Image{.size = {2, 2}, .pixels = {light, dark, dark, light}});
    const gloam::Mesh floor({.positions = {{-2, 0, -2}, {-2, 0, 2}, {2, 0, 2}, {2, 0, -2}},
                             .indices = {0, 1, 2, 0, 2, 3},
                             .uv0 = {{0, 0}, {0, 4}, {4, 4}, {4, 0}}});
    const gloam::Material tiles({.base_color_map = {.texture = checks, .filter = gloam::TextureFilter::nearest}});
    const gloam::Material paint({.base_color = {0.7, 0.05, 0.03}, .roughness = 0.3F});

    gloam::Engine engine;
    gloam::Scene scene = engine.create_scene();
    scene.add(gloam::MeshInstance{floor, tiles});
    scene.add(gloam::MeshInstance{gloam::Mesh(gloam::shapes::sphere(0.75F)), paint}, {.position = {0, 0.75, 0}});
    scene.add(gloam::Sun{.direction = {1, -1.5, -0.5}});

    gloam::Renderer renderer = engine.create_renderer({.size = {320, 180}});
    const gloam::Image picture = renderer.render(scene, scene.camera());
    gloam::save_image("still.png", picture);
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
