#pragma once

#include <gloam/actions.h>
#include <gloam/audio.h>
#include <gloam/engine.h>
#include <gloam/image.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace gloam {

namespace detail {
class Playthrough;
} // namespace detail

/// By default a game is silent and leaves nothing behind, as suits a test.
struct GameSettings {
    AudioOutput audio = AudioOutput::none;
    /// Each game keeps its store in a folder of its name within this one. Empty keeps the store in memory.
    std::filesystem::path stores_folder{};
    /// Is given each level's settings before that starts.
    std::function<void(Settings&)> adjust{};

    /// With the system's audio device, and this user's stores.
    static GameSettings for_user();
};

/// A game that is being played: a level's scene, player, camera, scripts, menus and sounds, and then those of each
/// level that scripts go on to. Copies refer to the same one.
///
/// What scripts print goes to the engine's messages as notes. A script's error is a warning, and stops only that
/// script.
class Game {
public:
    /// Reads a `.gloam` file. Throws `Error` for a fault in the level. It needs no device.
    Game(const Engine& engine, const std::filesystem::path& level, const GameSettings& settings = {});

    /// Takes in a frame's input, and advances the scene and the scripts by its seconds. The first one starts them.
    /// Throws `Error` for a fault in a level that it goes on to.
    void update(const Frame& frame);
    /// Draws the scene, the HUD and the menus, and fills the screen and captures the mouse while the game wants to.
    /// Escape frees the mouse until a click. A level's first draw calls `Engine::prepare_pipelines`.
    void draw(Window& window);
    /// Draws the HUD and the menus over a finished picture.
    void draw_hud(Image& picture) const;

    /// For its window.
    [[nodiscard]] const std::string& title() const;
    /// That of the level that is being played. Ask again after each update.
    [[nodiscard]] Scene& scene();
    /// The one that a script has chosen, or else the player's, or else the scene's.
    [[nodiscard]] Camera camera() const;
    /// It lasts through all levels.
    [[nodiscard]] Audio& audio();
    /// The standard ones and those that scripts have bound. Ask again after each update.
    [[nodiscard]] Actions& actions();

    // So that a replay gives the game that was recorded, these two change to a store that is empty and is not kept.

    /// As `Actions::record`.
    void record();
    /// As `Actions::replay`, but it may have actions that scripts have yet to bind. Those that none does warn at its
    /// end.
    void replay(Recording recording);

    /// A script or a menu has stopped the scene's clock.
    [[nodiscard]] bool is_paused() const;
    /// A script has called `game.quit`. Updates do nothing from then on.
    [[nodiscard]] bool has_ended() const;

private:
    friend detail::Access;
    explicit Game(std::shared_ptr<detail::Playthrough> state);
    std::shared_ptr<detail::Playthrough> state_;
};

} // namespace gloam
