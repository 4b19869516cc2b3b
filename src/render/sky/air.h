#pragma once

// What the CPU needs to know of the atmosphere.

#include "render/common/shared.h"

namespace gloam::render {

/// The share of a light that reaches the ground. `height` is the y of the direction toward it.
vec3 ground_transmittance(float height, float haze);

/// Roughly the sky's illuminance on the ground, for each lux of a light at this height: a fit to day and twilight.
float skylight_per_lux(float height);

} // namespace gloam::render
