#pragma once

#include <gloam/image.h>
#include <gloam/lights.h>

#include <optional>

namespace gloam::render {

/// If one small source gives much of a panorama's light, removes it and returns it. No light is lost or gained.
std::optional<Sun> take_sun(HdrImage& panorama);

} // namespace gloam::render
