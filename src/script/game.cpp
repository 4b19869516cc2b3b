#include <gloam/game.h>

#include "api/window_interface.h"
#include "core/access.h"
#include "script/play.h"
#include "script/playthrough.h"

#include <imgui.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace gloam {
namespace {

std::unique_ptr<level::Stage> open_stage(const Engine& engine, const std::filesystem::path& path) {
    const auto source = std::make_shared<level::Source>(level::read_source(path));
    const auto assets = std::make_shared<level::Assets>(engine, level::project_folder(source->path));
    return std::make_unique<level::Stage>(assets, source, level::StageUse::playing);
}

bool has_overlay(const detail::Playthrough& game) {
    return !game.level().hud.empty() || game.menus.top() != nullptr;
}

} // namespace

GameSettings GameSettings::for_user() {
    // The XDG specification has empty and relative values ignored.
    for (const auto& [variable, below] : {std::pair("XDG_DATA_HOME", ""), std::pair("HOME", ".local/share")}) {
        if (const char* folder = std::getenv(variable);
            folder != nullptr && std::filesystem::path(folder).is_absolute()) {
            return {AudioOutput::device, std::filesystem::path(folder) / below / "gloam" / "games"};
        }
    }
    return {AudioOutput::device};
}

Game::Game(const Engine& engine, const std::filesystem::path& level, const GameSettings& settings)
    : Game(std::make_shared<detail::Playthrough>(open_stage(engine, level), settings)) {}

Game::Game(std::shared_ptr<detail::Playthrough> state) : state_(std::move(state)) {}

void Game::update(const Frame& frame) {
    state_->update(frame);
}

void Game::draw(Window& window) {
    if (detail::GameState& level = state_->level(); !std::exchange(level.has_been_drawn, true)) {
        Engine(level.stage->assets().engine()).prepare_pipelines();
        detail::lay_out(window, [] {}); // The HUD has a pipeline too.
    }
    window.set_mouse_captured(state_->wants_mouse());
    detail::set_full_screen(window, state_->is_full_screen);
    if (has_overlay(*state_)) {
        detail::lay_out(window, [this] {
            const ImVec2 size = ImGui::GetIO().DisplaySize;
            script::draw_hud(*this, *ImGui::GetBackgroundDrawList(), {0, 0}, {size.x, size.y});
        });
    }
    window.draw(scene(), camera());
}

void Game::draw_hud(Image& picture) const {
    script::paint(picture, [this](const script::Canvas& canvas) { state_->draw(canvas); });
}

const std::string& Game::title() const {
    return state_->identity.title;
}

Scene& Game::scene() {
    return state_->level().scene;
}

Camera Game::camera() const {
    return state_->camera();
}

Audio& Game::audio() {
    return state_->soundtrack.audio;
}

Actions& Game::actions() {
    return state_->level().actions();
}

void Game::record() {
    state_->forget_store();
    actions().record();
}

void Game::replay(Recording recording) {
    state_->forget_store();
    const std::vector<std::string> names = actions().names();
    for (const Recording::Change& change : recording.changes) {
        if (!std::ranges::binary_search(names, change.action) && state_->unbound_actions.insert(change.action).second) {
            actions().bind(change.action, {});
        }
    }
    actions().replay(std::move(recording));
}

bool Game::is_paused() const {
    return state_->is_paused();
}

bool Game::has_ended() const {
    return state_->level().has_ended;
}

namespace script {

Game play(std::unique_ptr<level::Stage> stage, const GameSettings& settings) {
    return detail::Access::make<Game>(std::make_shared<detail::Playthrough>(std::move(stage), settings));
}

void draw_hud(const Game& game, ImDrawList& list, const glm::vec2& corner, const glm::vec2& size) {
    detail::Access::state(game)->draw(Canvas(list, corner, size));
}

bool wants_mouse(const Game& game) {
    return detail::Access::state(game)->wants_mouse();
}

bool takes_escape(const Game& game) {
    const detail::Playthrough& state = *detail::Access::state(game);
    return state.watches_pause || state.menus.top() != nullptr;
}

} // namespace script
} // namespace gloam
