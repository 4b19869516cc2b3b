// tour NAME: shows one of the scenes in scenes/, with a panel of its settings. Drag to circle it.

#include "scenes/scenes.h"

#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 2 || !examples::scenes.contains(argv[1])) {
        for (const auto& [name, make] : examples::scenes) {
            std::cerr << "tour " << name << '\n';
        }
        return 2;
    }
    gloam::Engine engine;
    gloam::Scene scene = examples::scenes.at(argv[1])(engine);
    gloam::Window window = engine.open_window({.title = "Tour"});
    gloam::OrbitCamera camera{scene};
    while (auto frame = window.next_frame()) {
        window.panel({.title = "Settings"}, [&](gloam::Panel& panel) { panel.edit(gloam::Fields(scene.settings())); });
        camera.update(*frame);
        scene.update(frame->seconds);
        window.draw(scene, camera);
    }
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
