#pragma once

#include "script/game_state.h"
#include "script/glides.h"
#include "script/menus.h"
#include "script/soundtrack.h"
#include "script/store.h"

#include <gloam/game.h>

#include <set>

namespace gloam::detail {

/// A game from its first level to its end, with all that outlasts a level.
///
/// It has one run of fixed steps. Each goes to the level or, in a pause or a change of level, to the actions and the
/// menus alone. The scene's clock stands still in those, so that it does not matter where frames fall.
class Playthrough {
public:
    Playthrough(std::unique_ptr<level::Stage> first, GameSettings settings);
    ~Playthrough();
    Playthrough(const Playthrough&) = delete;
    Playthrough& operator=(const Playthrough&) = delete;

    void update(const Frame& frame);
    /// In each step, once the actions have taken it.
    void step(double seconds);
    void draw(const script::Canvas& canvas) const;

    [[nodiscard]] GameState& level() const { return *level_; }
    [[nodiscard]] Camera camera() const;
    [[nodiscard]] bool is_paused() const { return has_paused || menus.pause(); }
    [[nodiscard]] bool wants_mouse() const;

    /// By its path from the project's folder. Throws `Error`.
    [[nodiscard]] std::shared_ptr<level::Source> read_level(std::string_view reference) const;
    /// When this step is over.
    void go_to(std::shared_ptr<level::Source> source, level::Json carried);
    /// What the level was started with.
    [[nodiscard]] const level::Json& carried() const { return carried_; }

    /// Those that `menu.options` keeps in the store: that one, or all but the quality.
    void apply_options(std::string_view only = "");
    /// Changes to an empty store that is not kept, and undoes the old one's options.
    void forget_store();

private:
    struct Destination {
        std::shared_ptr<level::Source> source;
        level::Json carried;
    };

    void enter(std::unique_ptr<level::Stage> stage, Actions actions);
    /// Takes at most one step, and gives how many of the seconds it has used.
    double advance(double seconds);
    void step_aside(double seconds);
    void scale_look(const glm::dvec2& speed);
    /// The level's own, then the stored option, then what the program says.
    void choose_quality();

    GameSettings settings_;
    std::shared_ptr<level::Assets> assets_;
    /// An editor's has changes that its file lacks.
    std::shared_ptr<level::Source> first_source_;
    std::unique_ptr<GameState> level_;
    level::Json carried_ = level::Json::object();
    std::optional<Destination> next_;
    double aside_seconds_ = 0; ///< What is left of a step that the level did not get.
    double unflushed_seconds_ = 0;
    double aspect_ = 16.0 / 9;
    bool has_escaped_ = false;
    glm::dvec2 look_speed_{1};
    Quality own_quality_{};

public:
    // After the level, as menus hold its scripts' functions.
    script::Identity identity;
    script::Store store;
    script::Media media;
    script::Soundtrack soundtrack;
    script::Menus menus;
    script::Glides glides;
    /// Those of a replay that no script has bound yet.
    std::set<std::string> unbound_actions;
    bool has_paused = false;
    bool is_full_screen = false;
    bool watches_pause = false; ///< A script of this level has read that action.
};

} // namespace gloam::detail
