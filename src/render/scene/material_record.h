#pragma once

// From a material as users describe it to what the shaders need.

#include "render/common/frame_context.h"

#include <gloam/material.h>

namespace gloam::render {

/// All but `used_maps`.
MaterialFactors material_factors(const MaterialData& data);
MapRecord map_record(const TextureMap& map, SampledImage image, uint sampler);
/// The cheapest that can draw it.
MaterialShader choose_shader(const MaterialData& data, bool has_maps);

} // namespace gloam::render
