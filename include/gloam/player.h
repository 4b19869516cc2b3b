#pragma once

#include <gloam/actions.h>
#include <gloam/camera.h>
#include <gloam/character.h>
#include <gloam/scene.h>

#include <memory>
#include <optional>

namespace gloam {

namespace detail {
struct PlayerState;
} // namespace detail

/// Where a `Player`'s camera is.
enum class PlayerView { third_person, first_person };
std::span<const std::string_view> choice_names(PlayerView);

/// How a `Player` looks and turns. How it moves is in its `Character`.
struct PlayerSettings {
    PlayerView view = PlayerView::third_person;
    Lens lens{.near_plane = 0.005F};
    std::optional<float> eye_height{};
    float look_smoothing = 0.02F;
    float step_smoothing = 0.08F;
    float distance = 4;
    float min_distance = 1;
    float max_distance = 12;
    float shoulder = 0;
    bool strafes = false;

    void reflect(Fields& fields) {
        const auto add = [&fields](std::string_view name, float& value, std::string_view unit, std::string_view doc) {
            fields.add(name, &value, {.doc = doc, .unit = unit, .min = 0, .max = 1000});
        };
        fields.add("view", &view, {.doc = "From behind the character, or through its eyes."});
        fields.add_group("lens", &lens);
        fields.add("eye_height", &eye_height,
                   {.doc = "Above the feet; auto is half a radius below the top.", .unit = "m", .min = 0, .max = 1000});
        add("look_smoothing", look_smoothing, "s", "How far the view lags behind the mouse.");
        add("step_smoothing", step_smoothing, "s", "How far the eye lags behind stairs.");
        add("distance", distance, "m", "Of the third-person camera, where there is room. zoom changes it.");
        add("min_distance", min_distance, "m", "Where zooming in stops.");
        add("max_distance", max_distance, "m", "Where zooming out stops.");
        fields.add("shoulder", &shoulder,
                   {.doc = "Moves the third-person camera to the right.", .unit = "m", .min = -1000, .max = 1000});
        fields.add("strafes", &strafes, {.doc = "In third person too, face where the camera looks."});
    }
};

/// Steers a character by actions in each step, and follows it with a camera that keeps out of walls. Copies refer to
/// the same one. If the character is destroyed, the camera stays where it was. When the last copy goes, the
/// character stops.
class Player {
public:
    /// Starts with the standard actions, looking the way that it faces. Throws `Error` if it has no `Character`.
    Player(const Scene& scene, const Entity& character, const PlayerSettings& settings = {});

    /// Takes in a frame's input; call it before `Scene::update`. A replay needs no call.
    void update(const Frame& frame);
    /// As of the last `Scene::update`.
    [[nodiscard]] Camera camera() const;

    /// The player steps them. Read your own in a `Physics::on_step` that is subscribed after the player is made.
    [[nodiscard]] Actions& actions();
    [[nodiscard]] PlayerSettings settings() const;
    /// Throws `Error`, and changes nothing, for a value out of range.
    void set_settings(const PlayerSettings& settings);

    /// Where it looks as of the last step, without smoothing: the way to shoot.
    [[nodiscard]] glm::dvec3 aim() const;
    /// Turns the view at once. Throws `Error` for a direction that is zero or not finite.
    void set_aim(const glm::dvec3& direction);

    /// Keeps an entity before the first-person camera, as if at `place` in a space where X is right and -Z is ahead.
    /// It is shrunk toward the eye until no wall can reach it, which does not change how it looks. In third person it
    /// is put away, at a scale of 0. It becomes a root, and is without its colliders until no entity lets go of it.
    void hold(const Entity& object, const Transform& place = {});

private:
    std::shared_ptr<detail::PlayerState> state_;
};

} // namespace gloam
