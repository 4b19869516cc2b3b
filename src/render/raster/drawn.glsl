#ifndef GLOAM_RASTER_DRAWN_GLSL
#define GLOAM_RASTER_DRAWN_GLSL

#include "render/common/images.glsl"
#include "render/raster/params.h"

/// The depth of a pixel's nearest triangle, above its ID.
uint64_t nearest_drawn(DrawnReader drawn, ivec2 pixel) {
    uint64_t nearest = 0;
    if (IS_SET(drawn.depths_and_ids)) {
        nearest = drawn.depths_and_ids.at[pixel.y * drawn.size.x + pixel.x];
    }
    [[unroll]] for (int round = 0; round < 2; ++round) {
        if (drawn.depths[round].index != 0) {
            uint depth = floatBitsToUint(load(drawn.depths[round], pixel).x);
            nearest = max(nearest, packUint2x32(uvec2(load_bits(drawn.ids[round], pixel).x, depth)));
        }
    }
    return nearest;
}

#endif
