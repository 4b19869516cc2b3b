#pragma once

#include "core/cache.h"
#include "scene/texture_state.h"

#include <gloam/image.h>

namespace gloam::detail {

/// For Dummer's cone step mapping. Red is the height, as in `heights`. Green is the square root of how wide a
/// cone can open above that point, in UV for each unit of height, without touching the surface. The map repeats.
Image make_cone_map(const Image& heights);

/// The same, but made only once unless it is small. Throws `Error` if the texture's file is damaged.
Image cached_cone_map(const TextureState& heights, const Cache& cache);

} // namespace gloam::detail
