#pragma once

// From a material as users describe it to what the shaders need.

#include "render/common/frame_context.h"

#include <gloam/material.h>

namespace gloam::render {

/// All but `used_maps`. `shader` is null for the standard material.
MaterialFactors material_factors(const MaterialData& data, const detail::ShaderSource* shader);
/// The alpha below which the base colour map is cut out; 0 if that cuts nothing or everything.
float map_cutoff(const MaterialData& data);

MapRecord map_record(const TextureMap& map, uint binding);
/// The cheapest that can draw it.
MaterialKind choose_kind(const MaterialData& data, const detail::ShaderSource* shader, bool has_maps);

} // namespace gloam::render
