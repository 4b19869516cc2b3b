#pragma once

#include "clip_player.h"
#include "view_camera.h"

#include <gloam/window.h>

#include <span>
#include <string_view>

namespace gloam::cli {

/// The camera, VSync and all of the scene's settings.
void show_settings_panel(Window& window, Scene& scene, ViewCamera& camera);

/// The choice of clip, if the scene has any.
void show_animation_panel(Window& window, ClipPlayer& player);

/// While a character is played: its keys, and its blend space if it has a graph.
void show_character_panel(Window& window, const ViewCamera& camera);

/// The parameters of those materials' shaders, if there are any.
void show_materials_panel(Window& window, std::span<Material> materials);

/// How long frames take, what they hold, and which keys do what.
void show_frame_panel(Window& window, std::string_view device, CameraMode mode);

} // namespace gloam::cli
