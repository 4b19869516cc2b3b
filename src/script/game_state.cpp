#include "script/game_state.h"

#include "api/scene_physics.h"
#include "io/input.h"
#include "script/playthrough.h"

#include <gloam/locomotion.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace gloam::detail {
namespace {

constexpr double seconds_between_watches = 0.25;

} // namespace

GameState::GameState(Playthrough& whole, std::unique_ptr<level::Stage> played, Actions first_actions)
    : playthrough(&whole), stage(std::move(played)), scene(stage->scene()), physics(scene),
      own_actions(std::move(first_actions)) {
    stepping_ = physics.on_step([this](const PhysicsStep& next) { step(next.seconds); });
    take_roles();
    if (!stage->roles().scripts.empty()) {
        behaviours = std::make_unique<script::Behaviours>(*this);
        touching_ = physics.on_contact([this](const Contact& contact) {
            behaviours->report(contact);
            replant();
        });
    }
    Access::state(scene)->is_stepped = true;
}

GameState::~GameState() {
    Access::state(scene)->is_stepped = false;
}

void GameState::begin_frame(double seconds) {
    if (behaviours && !std::exchange(has_started_, true)) {
        behaviours->settle();
    }
    unwatched_seconds_ += seconds;
    if (behaviours && unwatched_seconds_ >= seconds_between_watches) {
        unwatched_seconds_ = 0;
        behaviours->reload();
    }
}

void GameState::take_sounds() const {
    for (const level::SoundRole& role : std::exchange(stage->roles().sounds, {})) {
        try {
            playthrough->soundtrack.set_component(role);
        } catch (const Error& error) {
            stage->assets().warn(io::located("sound", error.what()));
        }
    }
}

void GameState::take_roles() {
    take_sounds();
    level::Roles& roles = stage->roles();
    for (level::WalkerRole& walker : std::exchange(roles.walkers, {})) {
        while (walker.character && !walker.character.get<Character>()) {
            walker.character = walker.character.parent();
        }
        walkers_.push_back(walker);
    }
    for (const level::PlayerRole& role : std::exchange(roles.players, {})) {
        if (role.entity && role.entity.get<Character>()) {
            try {
                Player next(scene, role.entity, role.settings);
                if (player) {
                    hold({}, {});
                }
                next.actions() = std::move(actions());
                player = std::move(next);
            } catch (const Error& error) {
                stage->assets().warn(io::located("player", error.what()));
                continue;
            }
            character = role.entity;
            // Scripts come after the player, which steps the actions.
            stepping_ = physics.on_step([this](const PhysicsStep& next) { step(next.seconds); });
        }
    }
}

void GameState::end() {
    has_ended = true;
    scene.settings().physics.paused = true;
}

void GameState::note(std::string_view text) const {
    Access::state(scene)->engine->log.note(text);
}

glm::dvec3 GameState::eye() const {
    const Character capsule = character.get<Character>().value_or(Character{});
    const double height = player->settings().eye_height.value_or(capsule.height - (capsule.radius / 2));
    return glm::dvec3(character.world_matrix()[3]) + glm::dvec3(0, height, 0);
}

void GameState::hold(const Entity& object, const Transform& place) {
    // `Player` would let go of the last one where the last frame had it.
    place_held();
    Entity dropped = held != object ? held : Entity();
    const Transform left = dropped ? dropped.transform() : Transform();
    player->hold(object, place);
    if (dropped) {
        dropped.set_transform(left);
    }
    held = object;
    held_place = place;
    place_held();
}

void GameState::place_held() {
    if (held && character) {
        const glm::quat turn = glm::quatLookAt(glm::vec3(player->aim()), glm::vec3(0, 1, 0));
        held.set_transform(
            {eye() + (glm::dquat(turn) * held_place.position), turn * held_place.rotation, held_place.scale});
    }
}

Entity GameState::figure_of(const Entity& entity) const {
    const auto is_figure = [this](const Entity& it) { return has_graph(it) || !it.clips().empty(); };
    if (is_figure(entity)) {
        return entity;
    }
    const std::vector<Entity> children = entity.children();
    const auto found = std::ranges::find_if(children, is_figure);
    return found != children.end() ? *found : entity;
}

bool GameState::has_graph(const Entity& figure) const {
    return Access::state(scene)->graphs.find(EntityId{figure.id()}) != nullptr;
}

void GameState::step(double seconds) {
    if (!player) {
        own_actions.step(seconds);
    }
    step_end = scene.time();
    walk();
    SceneState& state = *Access::state(scene);
    expiry_.step(state.world, state.time, seconds);
    if (behaviours) {
        state.animator.update(state.time);
    }
    state.graphs.advance_others(seconds, state.engine->jobs);
    playthrough->step(seconds);
    if (behaviours) {
        place_held();
        hud.expire(scene.time());
        behaviours->step(seconds);
    }
    replant();
}

void GameState::replant() const {
    Access::state(scene)->scatterer.update(Access::state(scene));
}

void GameState::walk() {
    std::erase_if(walkers_, [this](const level::WalkerRole& walker) {
        if (!walker.character || !walker.figure || !walker.character.get<Character>() || !has_graph(walker.figure)) {
            return true;
        }
        try {
            Animator(walker.figure).follow(physics.character_state(walker.character).movement());
            return false;
        } catch (const Error& error) {
            stage->assets().warn(io::located("entity " + io::excerpt(walker.character.name()),
                                             io::located("follows_character", error.what())));
            return true;
        }
    });
}

} // namespace gloam::detail

std::vector<gloam::Entity> gloam::script::branch_of(const Entity& root) {
    std::vector<Entity> all{root};
    for (std::size_t done = 0; done < all.size(); ++done) {
        const std::vector<Entity> children = all[done].children();
        all.insert(all.end(), children.begin(), children.end());
    }
    return all;
}
