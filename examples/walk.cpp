// Walks through a level with W, A, S, D, Shift and Space. A click takes the mouse and Escape frees it.
// V swaps the view, and O shows the colliders.

#include <gloam/gloam.h>

#include <glm/geometric.hpp>

#include <iostream>

namespace {

/// A place to start: just above the triangle that shows the most area to the sky.
glm::dvec3 widest_floor(const gloam::Physics& physics, const gloam::Bounds& bounds) {
    glm::dvec3 place(0);
    double widest = 0;
    for (const auto& [a, b, c] : physics.triangles(bounds)) {
        if (const double area = glm::cross(b - a, c - a).y; area > widest) {
            widest = area;
            place = ((a + b + c) / 3.0) + glm::dvec3(0, 0.2, 0);
        }
    }
    return place;
}

} // namespace

int main(int argc, char** argv) try {
    gloam::Engine engine;
    gloam::Window window = engine.open_window({.title = "Walk"});
    gloam::Scene scene = engine.create_scene();
    gloam::add_colliders(scene.add(engine.load_model(argc > 1 ? argv[1] : "level.glb")));
    scene.add(gloam::Sun{.direction = {-1, -3, -1}});

    gloam::Physics physics{scene};
    const gloam::Entity hero = scene.add(gloam::Character{}, {.position = widest_floor(physics, scene.bounds())});
    const gloam::Mesh figure(gloam::shapes::cylinder(0.28F, 1.5F));
    scene.add(gloam::MeshInstance{figure}, {.position = {0, 0.75, 0}}).set_parent(hero);

    gloam::Player player{scene, hero};
    player.hold(scene.add(gloam::MeshInstance{gloam::Mesh(gloam::shapes::box({0.05F, 0.08F, 0.6F}))}),
                {.position = {0.2, -0.2, -0.5}});
    while (auto frame = window.next_frame()) {
        const gloam::Input& input = frame->input;
        if (input.pressed(gloam::Button::mouse_left) || input.pressed(gloam::Button::escape)) {
            window.set_mouse_captured(input.pressed(gloam::Button::mouse_left));
        }
        if (input.pressed(gloam::Button::v)) {
            using enum gloam::PlayerView;
            player.set_settings({.view = player.settings().view == first_person ? third_person : first_person});
        }
        if (input.pressed(gloam::Button::o)) {
            physics.set_settings({.outlines = !physics.settings().outlines});
        }
        player.update(*frame);
        scene.update(frame->seconds);
        window.draw(scene, player.camera());
    }
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
