#pragma once

#include <gloam/scene.h>

#include <optional>
#include <string>

namespace gloam::cli {

struct CameraOptions {
    std::optional<std::string> name{};
    std::optional<glm::dvec3> eye{}; ///< Given together with `target`, and never with `name`.
    std::optional<glm::dvec3> target{};
    std::optional<double> fov{};
};

/// Throws `Error` for what is wrong whatever the scene, so that it need not be loaded first.
void check_camera(const CameraOptions& options);

/// The camera for a picture of that size. Throws `Error` if the scene has none of the given name.
/// If neither the options nor the scene have a camera, it frames `subject`.
Camera choose_camera(const Scene& scene, const Bounds& subject, const CameraOptions& options, Size size);

} // namespace gloam::cli
