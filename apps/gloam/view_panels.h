#pragma once

#include "view_camera.h"

#include <gloam/window.h>

#include <string_view>

namespace gloam::cli {

/// The camera, VSync and all of the scene's settings.
void show_settings_panel(Window& window, Scene& scene, ViewCamera& camera);

/// How long frames take, what they hold, and which keys do what.
void show_frame_panel(Window& window, std::string_view device, CameraMode mode);

} // namespace gloam::cli
