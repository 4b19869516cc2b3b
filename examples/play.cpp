// Plays a level, with its player, scripts and HUD.

#include <gloam/gloam.h>

#include <iostream>

int main(int argc, char** argv) try {
    gloam::Engine engine;
    gloam::Game game(engine, argc > 1 ? argv[1] : "main.gloam", gloam::GameSettings::for_user());
    gloam::Window window = engine.open_window({.title = "Play"});
    for (auto frame = window.next_frame(); frame && !game.has_ended(); frame = window.next_frame()) {
        game.update(*frame);
        game.draw(window);
    }
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
