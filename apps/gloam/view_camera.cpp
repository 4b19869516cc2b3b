#include "view_camera.h"

#include <glm/common.hpp>

#include <array>

namespace gloam::cli {
namespace {

bool is_inside(const Bounds& bounds, const glm::dvec3& point) {
    return !bounds.empty() && glm::clamp(point, bounds.min, bounds.max) == point;
}

Entity first_character(const Scene& scene) {
    for (const Entity& entity : scene.entities()) {
        if (entity.get<Character>()) {
            return entity;
        }
    }
    return {};
}

} // namespace

std::span<const std::string_view> choice_names(CameraMode) {
    static constexpr std::array<std::string_view, 3> names{"orbit", "fly", "play"};
    return names;
}

ViewCamera::ViewCamera(const Scene& scene, const Camera& start)
    : scene_(scene), orbit_(scene, start), fly_(scene, start),
      mode_(is_inside(scene.bounds(), start.eye) ? CameraMode::fly : CameraMode::orbit),
      character_(first_character(scene)) {}

void ViewCamera::set_mode(CameraMode mode) {
    if (mode == mode_ || (mode == CameraMode::play && !character_)) {
        return;
    }
    const Camera before = current();
    player_.reset();
    mode_ = mode;
    if (mode == CameraMode::orbit) {
        orbit_ = OrbitCamera(scene_, before);
        orbit_.target = character_ ? before.target : orbit_.target;
    } else if (mode == CameraMode::play) {
        played_ = player_.emplace(scene_, character_).camera();
    } else {
        current() = before;
    }
}

void ViewCamera::next_mode() {
    const int count = character_ ? 3 : 2;
    set_mode(static_cast<CameraMode>((static_cast<int>(mode_) + 1) % count));
}

void ViewCamera::set_scene(const Scene& scene) {
    const CameraMode mode = mode_;
    set_mode(player_ ? CameraMode::fly : mode);
    scene_ = scene;
    character_ = first_character(scene);
    set_mode(mode);
}

void ViewCamera::frame_scene(Size size) {
    set_mode(player_ ? CameraMode::orbit : mode_);
    current() = Camera::framing(scene_.bounds(), static_cast<double>(size.width) / size.height);
}

void ViewCamera::update(const Frame& frame) {
    if (player_) {
        if (frame.input.pressed(Button::v)) {
            PlayerSettings settings = player_->settings();
            const bool is_first = settings.view == PlayerView::first_person;
            settings.view = is_first ? PlayerView::third_person : PlayerView::first_person;
            player_->set_settings(settings);
        }
        player_->update(frame);
    } else if (mode_ == CameraMode::orbit) {
        orbit_.update(frame);
    } else {
        fly_.update(frame);
    }
}

Camera& ViewCamera::current() {
    if (player_) {
        played_.eye = player_->camera().eye;
        played_.target = player_->camera().target;
        return played_;
    }
    return mode_ == CameraMode::orbit ? static_cast<Camera&>(orbit_) : fly_;
}

} // namespace gloam::cli
