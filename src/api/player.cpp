#include <gloam/player.h>

#include "api/follow_camera.h"
#include "api/scene_physics.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

namespace gloam {
namespace {

using detail::Angles;

constexpr double steepest_pitch = 89;
constexpr double third_person_pitch = -15;
constexpr double zoom_per_notch = 1.15;

Angles limited(const Angles& angles) {
    return {angles.x, std::clamp(angles.y, -steepest_pitch, steepest_pitch)};
}

Angles angles_of(const glm::dvec3& way) {
    return limited(glm::degrees(Angles(std::atan2(way.x, -way.z), std::atan2(way.y, std::hypot(way.x, way.z)))));
}

void check(const PlayerSettings& settings) {
    check_fields(settings);
    if (settings.min_distance > settings.max_distance) {
        throw Error(fmt::format("min_distance: must be at most the max_distance of {}, not {}", settings.max_distance,
                                settings.min_distance));
    }
}

/// How far from the origin the meshes of a root and its descendants reach, if the root is at `place`.
double reach_of(const Entity& root, const Transform& place) {
    double reach = 0;
    for (std::vector waiting{std::pair(root, place.matrix())}; !waiting.empty();) {
        const auto [entity, matrix] = std::move(waiting.back());
        waiting.pop_back();
        if (const std::optional drawn = entity.get<MeshInstance>(); drawn && drawn->mesh) {
            const Bounds box = drawn->mesh.bounds().transformed(matrix);
            reach = std::max(reach, glm::length(glm::max(glm::abs(box.min), glm::abs(box.max))));
        }
        for (const Entity& child : entity.children()) {
            waiting.emplace_back(child, matrix * child.transform().matrix());
        }
    }
    return reach;
}

} // namespace

namespace detail {

struct PlayerState {
    PlayerState(const Scene& own_scene, Entity own_character, const PlayerSettings& own_settings)
        : scene(Access::state(own_scene)), physics(own_scene), character(std::move(own_character)),
          settings(own_settings) {}
    PlayerState(const PlayerState&) = delete;
    PlayerState& operator=(const PlayerState&) = delete;

    ~PlayerState() {
        try {
            let_go();
            if (showing && has_character()) {
                physics.steer(character, {});
            }
        } catch (const Error& error) {
            scene->engine->log.warn(error.what());
        }
    }

    [[nodiscard]] bool has_character() const {
        return character && scene->physics->actor(EntityId{character.id()}) != nullptr && character.get<Character>();
    }

    void step(double seconds) {
        actions.step(seconds);
        if (!has_character()) {
            return;
        }
        ground_spin = physics.character_state(character).ground_spin;
        angles = limited(angles + (Angles(actions.value("look_x") - ground_spin, actions.value("look_y")) * seconds));
        if (const double notches = actions.value("zoom") * seconds; notches != 0) {
            const double zoomed = settings.distance * std::pow(zoom_per_notch, -std::clamp(notches, -100.0, 100.0));
            settings.distance =
                static_cast<float>(std::clamp<double>(zoomed, settings.min_distance, settings.max_distance));
        }
        const glm::dquat heading = rotation_for({angles.x, 0});
        CharacterIntent intent{.direction = heading * glm::dvec3(actions.value("move_x"), 0, -actions.value("move_y")),
                               .run = actions.held("run"),
                               .jump = actions.pressed("jump")};
        if (settings.strafes || settings.view == PlayerView::first_person) {
            intent.facing = heading * glm::dvec3(0, 0, -1);
        }
        physics.steer(character, intent);
    }

    void show(const physics::Shown& frame) {
        lead = frame.lead;
        if (settings.view != PlayerView::first_person) {
            hiding.reset();
        } else if (!hiding) {
            scene->first_person = hiding = std::make_shared<EntityId>(EntityId{character.id()});
        }
        if (!has_character()) {
            return;
        }
        const Angles unstepped(actions.unstepped("look_x", lead) + (ground_spin * lead),
                               actions.unstepped("look_y", lead));
        const Subject subject{character, *character.get<Character>(), character.world_matrix()[3],
                              physics.character_state(character).grounded};
        view.update(physics, subject, settings, limited(angles + unstepped), frame.seconds);
        place_held();
    }

    /// Colliders would stop the camera and the capsule, so they are put aside.
    void take(const Entity& object) {
        held = object;
        for (std::vector waiting{object}; !waiting.empty();) {
            Entity part = std::move(waiting.back());
            waiting.pop_back();
            if (const std::optional collider = part.get<Collider>()) {
                held_colliders.emplace_back(part, *collider);
                part.remove<Collider>();
            }
            std::ranges::move(part.children(), std::back_inserter(waiting));
        }
    }

    /// It has its true size and place again.
    void let_go() {
        if (Entity object = std::exchange(held, {})) {
            object.set_transform({view.camera().eye + (view.rotation() * held_place.position),
                                  glm::quat(view.rotation()) * held_place.rotation, held_place.scale});
        }
        for (auto& [part, collider] : std::exchange(held_colliders, {})) {
            if (part) {
                part.set(collider);
            }
        }
    }

    void place_held() {
        if (!held) {
            return;
        }
        // Scaling about the eye moves no point across the picture.
        const double reach = reach_of(held, held_place);
        const double fit = reach > view.clearance() ? view.clearance() / reach : 1;
        const double scale = settings.view == PlayerView::first_person ? fit : 0;
        held.set_transform({view.camera().eye + (view.rotation() * held_place.position * scale),
                            glm::quat(view.rotation()) * held_place.rotation,
                            held_place.scale * static_cast<float>(scale)});
    }

    std::shared_ptr<SceneState> scene;
    Physics physics;
    Entity character;
    PlayerSettings settings;
    Actions actions = Actions::standard();
    Angles angles{0}; ///< As of the last step. The heading is not wrapped, so it can be smoothed.
    double ground_spin = 0;
    double lead = 0;
    FollowCamera view;
    Entity held;
    Transform held_place;
    std::vector<std::pair<Entity, Collider>> held_colliders;
    Subscription stepping;
    std::shared_ptr<void> showing;
    std::shared_ptr<const EntityId> hiding;
};

} // namespace detail

std::span<const std::string_view> choice_names(PlayerView) {
    static constexpr auto names = std::to_array<std::string_view>({"third_person", "first_person"});
    return names;
}

Player::Player(const Scene& scene, const Entity& character, const PlayerSettings& settings)
    : state_(std::make_shared<detail::PlayerState>(scene, character, settings)) {
    check(settings);
    detail::PlayerState* const player = state_.get();
    std::ignore = player->physics.character_state(character);
    player->angles = {angles_of(character.world_matrix()[2]).x,
                      settings.view == PlayerView::third_person ? third_person_pitch : 0};
    player->stepping = player->physics.on_step([player](const PhysicsStep& step) { player->step(step.seconds); });
    player->showing =
        player->scene->physics->frame_listeners.add([player](const physics::Shown& frame) { player->show(frame); });
    player->show({});
}

void Player::update(const Frame& frame) {
    // Or what was done in a menu would happen as the game goes on.
    state_->actions.update(state_->scene->settings.physics.paused ? Input() : frame.input);
}

Camera Player::camera() const {
    return state_->view.camera();
}

Actions& Player::actions() {
    return state_->actions;
}

PlayerSettings Player::settings() const {
    return state_->settings;
}

void Player::set_settings(const PlayerSettings& settings) {
    check(settings);
    state_->settings = settings;
    state_->show({.lead = state_->lead});
}

glm::dvec3 Player::aim() const {
    return detail::rotation_for(state_->angles) * glm::dvec3(0, 0, -1);
}

void Player::set_aim(const glm::dvec3& direction) {
    if (!std::isnormal(glm::length(direction))) {
        throw Error("direction: must be finite and not zero");
    }
    state_->angles = angles_of(direction);
    state_->view.cut();
    state_->show({.lead = state_->lead});
}

void Player::hold(const Entity& object, const Transform& place) {
    Entity taken = object;
    if (taken != Entity()) {
        detail::id_in(state_->scene, taken, "object");
        taken.set_transform(place);
        taken.set_parent({});
    }
    if (state_->held != taken) {
        state_->let_go();
        if (taken) {
            state_->take(taken);
        }
    }
    state_->held_place = place;
    state_->place_held();
}

} // namespace gloam
