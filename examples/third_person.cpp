// third_person LEVEL [FIGURE [CLIP...]]: each further file holds one clip, and is named for it, as in `run.fbx`.
// W, A, S, D, Shift and Space move. A click takes the mouse and Escape frees it. V swaps the view.

#include <gloam/gloam.h>

#include <iostream>
#include <ranges>

int main(int argc, char** argv) try {
    const std::vector<std::filesystem::path> files(argv + 1, argv + argc);
    if (files.empty()) {
        throw gloam::Error("usage: third_person LEVEL [FIGURE [CLIP...]]");
    }
    gloam::Engine engine;
    gloam::Scene scene = engine.load_scene(files[0]);
    gloam::add_colliders(scene.entities().front());

    const gloam::Model figure = files.size() > 1 ? engine.load_model(files[1]) : gloam::make_figure();
    gloam::Entity hero = scene.add(figure, gloam::find_start(scene));
    for (const std::filesystem::path& file : files | std::views::drop(2)) {
        for (const gloam::Clip& clip : engine.load_model(file).clips) {
            hero.add_clip(clip.renamed(file.stem().string()));
        }
    }
    gloam::set_up_character(hero);

    gloam::Player player{scene, hero};
    gloam::Window window = engine.open_window({.title = "Third person"});
    while (auto frame = window.next_frame()) {
        const gloam::Input& input = frame->input;
        if (input.pressed(gloam::Button::mouse_left) || input.pressed(gloam::Button::escape)) {
            window.set_mouse_captured(input.pressed(gloam::Button::mouse_left));
        }
        if (input.pressed(gloam::Button::v)) {
            using enum gloam::PlayerView;
            player.set_settings({.view = player.settings().view == first_person ? third_person : first_person});
        }
        player.update(*frame);
        scene.update(frame->seconds);
        window.draw(scene, player.camera());
    }
} catch (const gloam::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
