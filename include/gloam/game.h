#pragma once

#include <gloam/actions.h>
#include <gloam/engine.h>
#include <gloam/image.h>

#include <filesystem>
#include <memory>

namespace gloam {

namespace detail {
struct GameState;
} // namespace detail

/// A level that is being played: its scene, player, camera, scripts and HUD. Copies refer to the same one.
///
/// What scripts print goes to the engine's messages as notes. A script's error is a warning, and stops only that
/// script.
class Game {
public:
    /// Reads a `.gloam` file. Throws `Error` for a fault in the level. It needs no device.
    Game(const Engine& engine, const std::filesystem::path& level);

    /// Takes in a frame's input, and advances the scene and the scripts by its seconds. The first one starts them.
    void update(const Frame& frame);
    /// Draws the scene and the HUD, and captures the mouse while the game wants it: Escape frees it until a click.
    void draw(Window& window);
    /// Draws the HUD over a finished picture.
    void draw_hud(Image& picture) const;

    [[nodiscard]] Scene& scene();
    /// The one that a script has chosen, or else the player's, or else the scene's.
    [[nodiscard]] Camera camera() const;
    /// The standard ones and those that scripts have bound: to rebind or record. Ask again after each update.
    [[nodiscard]] Actions& actions();
    /// As `Actions::replay`, but it may have actions that scripts have yet to bind. Those that none does warn at its
    /// end.
    void replay(Recording recording);
    /// A script has called `game.quit`. Updates do nothing from then on.
    [[nodiscard]] bool has_ended() const;

private:
    friend detail::Access;
    explicit Game(std::shared_ptr<detail::GameState> state);
    std::shared_ptr<detail::GameState> state_;
};

} // namespace gloam
