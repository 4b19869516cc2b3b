// Flies through a model: drag to look around, and move with W, A, S and D.

#include <gloam/gloam.h>

#include <iostream>

int main(int argc, char** argv) try {
    gloam::Engine engine;
    gloam::Window window = engine.open_window({.title = "Atrium"});
    gloam::Scene scene = engine.load_scene(argc > 1 ? argv[1] : "atrium.glb");
    scene.add(gloam::Sun{.direction = {-1, -3, -1}, .lux = 100'000});
    gloam::FlyCamera camera{scene};
    while (auto frame = window.next_frame()) {
        camera.update(*frame);
        scene.update(frame->seconds);
        window.draw(scene, camera);
    }
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
