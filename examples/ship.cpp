// ship PROJECT FOLDER: exports a game, with this very program as its player.

#include <gloam/gloam.h>

#include <iostream>

int main(int argc, char** argv) try {
    gloam::Engine engine;
    if (const std::optional pack = gloam::own_pack()) {
        gloam::Game game(engine, gloam::open_pack(engine, *pack), gloam::GameSettings::for_user());
        gloam::Window window = engine.open_window({.title = game.title()});
        for (auto frame = window.next_frame(); frame && !game.has_ended(); frame = window.next_frame()) {
            game.update(*frame);
            game.draw(window);
        }
    } else if (argc == 3) {
        std::cout << gloam::export_game(engine, argv[1], argv[2]).player.string() << '\n';
    } else {
        throw gloam::Error("usage: ship PROJECT FOLDER");
    }
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
