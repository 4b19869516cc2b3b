// Adds a GI module and a pass to the renderer: extend MODEL EXTENSIONS_FOLDER OUT.png

#include <gloam/gloam.h>

#include <filesystem>
#include <iostream>
#include <span>

int main(int count, char** words) try {
    const std::span arguments(words, static_cast<std::size_t>(count));
    if (arguments.size() != 4) {
        std::cerr << "usage: extend MODEL EXTENSIONS_FOLDER OUT.png\n";
        return 2;
    }
    const std::filesystem::path folder = arguments[2];
    gloam::Engine engine;
    gloam::Scene scene = engine.load_scene(arguments[1]);

    scene.settings().sky.lighting = false; // the module takes the sky's place
    scene.add(engine.load_extension(folder / "sky_columns.gi"));
    gloam::Extension ink = engine.load_extension(folder / "ink.pass");
    ink.set_parameter("width", 2.0F);
    scene.add(ink);

    gloam::save_image(arguments[3], engine.create_renderer().render(scene, scene.camera()));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
