#include "camera_options.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace gloam::cli {
namespace {

Camera look_at(const glm::dvec3& eye, const glm::dvec3& target) {
    Camera camera{.eye = eye, .target = target};
    // A target closer than a metre means a small subject, which the usual near plane would cut.
    camera.lens.near_plane *= static_cast<float>(std::min(glm::distance(eye, target), 1.0));
    return camera;
}

bool has_camera(const Scene& scene) {
    return std::ranges::any_of(scene.entities(), [](const Entity& entity) { return entity.get<Lens>().has_value(); });
}

void set_fov(Lens& lens, double degrees) {
    lens.fov = static_cast<float>(degrees);
    // Only perspective has a field of view, and it needs a near plane ahead of the eye.
    lens.orthographic_height.reset();
    if (lens.near_plane == 0) {
        lens.near_plane = Lens().near_plane;
    }
}

} // namespace

void check_camera(const CameraOptions& options) {
    if (options.eye && options.target && glm::distance(*options.eye, *options.target) < 1e-9) {
        throw Error("--eye and --target are the same point, so the camera has no direction");
    }
}

Camera choose_camera(const Scene& scene, const Bounds& subject, const CameraOptions& options, Size size) {
    Camera camera;
    if (options.eye && options.target) {
        camera = look_at(*options.eye, *options.target);
    } else if (options.name) {
        camera = scene.camera(*options.name);
    } else if (has_camera(scene)) {
        camera = scene.camera();
    } else {
        camera = Camera::framing(subject, static_cast<double>(size.width) / size.height);
    }
    if (options.fov) {
        set_fov(camera.lens, *options.fov);
    }
    return camera;
}

} // namespace gloam::cli
