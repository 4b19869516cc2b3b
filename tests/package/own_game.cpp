// Uses all that is loaded late: it plays a project with physics, and draws it on the CPU driver. Then it exports
// itself. Usage: own_game PROJECT FOLDER; the exported copy takes no arguments.

#include <gloam/gloam.h>

#include <iostream>

int main(int argc, char** argv) try {
    gloam::Engine engine;
    const auto pack = gloam::own_pack();
    if (!pack && argc != 3) {
        return 2;
    }
    gloam::Game game(engine, pack ? gloam::open_pack(engine, *pack) : std::filesystem::path(argv[1]) / "main.gloam");
    game.update({.seconds = 0.5});
    std::cout << "fell " << -game.scene().find("Ball").transform().position.y << '\n';

    gloam::Renderer renderer = engine.create_renderer({.size = {16, 16}});
    gloam::save_image("own_game.png", renderer.render(game.scene(), game.camera()));
    if (!pack) {
        gloam::export_game(engine, argv[1], argv[2], {.name = "own"});
    }
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
