#pragma once

#include <gloam/camera_controls.h>
#include <gloam/player.h>

#include <optional>
#include <span>
#include <string_view>

namespace gloam::cli {

enum class CameraMode { orbit, fly, play };
std::span<const std::string_view> choice_names(CameraMode);

/// The viewer's camera, which changes between orbiting and flying without moving. In a scene with a character it
/// can also play that.
class ViewCamera {
public:
    /// Flies if it starts inside the scene, and orbits otherwise.
    ViewCamera(const Scene& scene, const Camera& start);

    [[nodiscard]] CameraMode mode() const { return mode_; }
    /// With no character, `play` changes nothing.
    void set_mode(CameraMode mode);
    void next_mode();
    /// The scene's oldest, or no entity.
    [[nodiscard]] const Entity& character() const { return character_; }
    /// For a target that the user has named, in place of the scene's middle.
    void orbit_around(const glm::dvec3& target) { orbit_.target = target; }
    /// The view stays as it is.
    void set_scene(const Scene& scene);
    /// Backs away until the whole scene shows.
    void frame_scene(Size size);
    void update(const Frame& frame);

    [[nodiscard]] Camera& current();
    [[nodiscard]] double& speed() { return fly_.speed; }

private:
    Scene scene_;
    OrbitCamera orbit_;
    FlyCamera fly_;
    CameraMode mode_;
    Entity character_;
    std::optional<Player> player_;
    Camera played_;
};

} // namespace gloam::cli
