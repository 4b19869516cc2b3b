#pragma once

#include "level/form.h"
#include "level/stage.h"
#include "script/behaviours.h"
#include "script/expiry.h"
#include "script/hud.h"

#include <gloam/physics.h>
#include <gloam/player.h>

#include <memory>
#include <optional>
#include <unordered_map>

namespace gloam::detail {

class Playthrough;

/// One level of a game. All that decides it happens in the fixed step, so that it does not depend on the frame rate.
struct GameState {
    GameState(Playthrough& whole, std::unique_ptr<level::Stage> played, Actions first_actions);
    ~GameState();
    GameState(const GameState&) = delete;
    GameState& operator=(const GameState&) = delete;

    /// Starts the scripts if they have not started, and takes up those that have been saved.
    void begin_frame(double seconds);
    /// Takes up the players, walkers and sounds that the stage has gained.
    void take_roles();
    void take_sounds() const;
    void end();
    /// After scripts may have changed the ground, so that no frame has trees to add or remove.
    void replant() const;
    void note(std::string_view text) const;

    [[nodiscard]] Actions& actions() { return player ? player->actions() : own_actions; }
    /// As of the last step, without smoothing.
    [[nodiscard]] glm::dvec3 eye() const;
    void hold(const Entity& object, const Transform& place);
    /// Puts what the player holds where it is as of the last step. Each frame puts it before the camera again.
    void place_held();
    /// What an entity's clips play on: itself, or the root of its model.
    [[nodiscard]] Entity figure_of(const Entity& entity) const;
    [[nodiscard]] bool has_graph(const Entity& figure) const;

    Playthrough* playthrough;
    std::unique_ptr<level::Stage> stage;
    Scene scene;
    Physics physics;
    Actions own_actions; ///< Until there is a player.
    std::optional<Player> player;
    Entity character;
    Entity held;
    Transform held_place;
    Entity camera;
    script::Hud hud;
    /// The copies that scripts have made in order to change one entity's look.
    std::unordered_map<Entity, Material> own_materials;
    /// Scripts read and change a copy of the settings, whose form takes long to make.
    Settings draft;
    const level::Form draft_form{draft};
    double step_end = 0; ///< Of the last step, on the scene's clock. Frames catch up with it.
    bool captures_mouse = true;
    bool has_ended = false;
    bool has_been_drawn = false; ///< In a window.

    // For drawing.
    std::optional<Camera> framing;

    std::unique_ptr<script::Behaviours> behaviours; ///< Null if the level has no script.

private:
    void step(double seconds);
    void walk();

    std::vector<level::WalkerRole> walkers_;
    script::Expiry expiry_;
    Subscription stepping_;
    Subscription touching_;
    bool has_started_ = false;
    double unwatched_seconds_ = 0;
};

} // namespace gloam::detail

namespace gloam::script {

/// It and its descendants, nearest first.
std::vector<Entity> branch_of(const Entity& root);

} // namespace gloam::script
