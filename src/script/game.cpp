#include <gloam/game.h>

#include "api/scene_state.h"
#include "api/window_interface.h"
#include "core/access.h"
#include "script/game_state.h"
#include "script/play.h"

#include <glm/geometric.hpp>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace gloam {
namespace {

std::unique_ptr<level::Stage> open_stage(const Engine& engine, const std::filesystem::path& path) {
    const auto source = std::make_shared<level::Source>(level::read_source(path));
    const auto assets = std::make_shared<level::Assets>(engine, level::project_folder(source->path));
    return std::make_unique<level::Stage>(assets, source, level::StageUse::playing);
}

/// Unset if a scale of 0 has left it no direction.
std::optional<Camera> camera_at(const Entity& entity) {
    const glm::dmat4 matrix = entity.world_matrix();
    if (!std::isnormal(glm::length(matrix[1]) * glm::length(matrix[2]))) {
        return std::nullopt;
    }
    return Camera{.eye = matrix[3],
                  .target = matrix[3] - glm::normalize(matrix[2]),
                  .up = glm::normalize(matrix[1]),
                  .lens = entity.get<Lens>().value_or(Lens{})};
}

} // namespace

Game::Game(const Engine& engine, const std::filesystem::path& level)
    : Game(std::make_shared<detail::GameState>(open_stage(engine, level))) {}

Game::Game(std::shared_ptr<detail::GameState> state) : state_(std::move(state)) {}

void Game::update(const Frame& frame) {
    state_->update(frame);
}

void Game::draw(Window& window) {
    if (const bool captures = script::wants_mouse(*this) && !state_->has_escaped; captures != window.mouse_captured()) {
        window.set_mouse_captured(captures);
    }
    if (!state_->hud.empty()) {
        detail::lay_out(window, [this] {
            const ImVec2 size = ImGui::GetIO().DisplaySize;
            state_->hud.draw(*ImGui::GetBackgroundDrawList(), {0, 0}, {size.x, size.y});
        });
    }
    window.draw(state_->scene, camera());
}

void Game::draw_hud(Image& picture) const {
    state_->hud.draw(picture);
}

Scene& Game::scene() {
    return state_->scene;
}

Camera Game::camera() const {
    if (const std::optional chosen = state_->camera ? camera_at(state_->camera) : std::nullopt) {
        return *chosen;
    }
    if (state_->player) {
        return state_->player->camera();
    }
    if (!detail::Access::state(state_->scene)->world.holders<Lens>().empty()) {
        return state_->scene.camera();
    }
    // Or it would follow the scene's bounds about.
    if (!state_->framing) {
        state_->framing = state_->scene.camera(state_->aspect);
    }
    return *state_->framing;
}

Actions& Game::actions() {
    return state_->actions();
}

void Game::replay(Recording recording) {
    const std::vector<std::string> names = actions().names();
    for (const Recording::Change& change : recording.changes) {
        if (!std::ranges::binary_search(names, change.action) && state_->unbound_actions.insert(change.action).second) {
            actions().bind(change.action, {});
        }
    }
    actions().replay(std::move(recording));
}

bool Game::has_ended() const {
    return state_->has_ended;
}

namespace script {

Game play(std::unique_ptr<level::Stage> stage) {
    return detail::Access::make<Game>(std::make_shared<detail::GameState>(std::move(stage)));
}

void draw_hud(const Game& game, ImDrawList& list, const glm::vec2& corner, const glm::vec2& size) {
    detail::Access::state(game)->hud.draw(list, corner, size);
}

bool wants_mouse(const Game& game) {
    const detail::GameState& state = *detail::Access::state(game);
    return state.player && state.captures_mouse && !state.has_ended;
}

} // namespace script
} // namespace gloam
