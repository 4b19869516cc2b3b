// A froxel is lit only along a stretch of air that some pixel really sees, so nothing behind a wall can reach it.
#ifndef GLOAM_FOG_STRETCH_GLSL
#define GLOAM_FOG_STRETCH_GLSL

#include "render/common/fog.glsl"

struct Stretch {
    Sight sight;
    float from; ///< Ahead, like the next two.
    float to;
    float clear; ///< Nearer the surface than this, a shadow map cannot tell one side of it from the other.
    float share; ///< Of its slice; 0 if that is hidden.
    float weight;
};

/// Along the column's middle pixel, or else, where that is blocked, along the one that sees farthest.
Stretch stretch_of(SampledImage columns, ivec2 column, int stride, int slice) {
    vec4 reach = load(columns, column);
    float from = slice_start(slice);
    float end = slice_start(slice + 1);
    vec2 shares = saturate((reach.xy - from) / (end - from));
    bool is_middle = 2 * shares.x >= shares.y;
    float surface = is_middle ? reach.x : reach.y;
    float share = is_middle ? shares.x : shares.y;
    // A pixel off the middle counts for little, as which one it is changes from frame to frame.
    return Stretch(sight_of(is_middle ? middle_pixel(column, stride) : ivec2(reach.zw)), from, min(end, surface),
                   max(surface - 0.3 * (end - from), mix(FOG.grid.start, surface, 0.5)), share,
                   is_middle ? share : 0.2 * share);
}

ivec2 bundle_count() {
    return (FOG.grid.size + fog_bundle_side - 1) / fog_bundle_side;
}

#endif
