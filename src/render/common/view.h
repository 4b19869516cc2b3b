#ifndef GLOAM_COMMON_VIEW_H
#define GLOAM_COMMON_VIEW_H

#include "render/common/shared.h"

SHARED_BEGIN

/// The camera. On the GPU, "world" positions are relative to it. Eye space has x right, y down and z
/// ahead. Depth is 1 at the near plane and falls to 0, which is the sky.
struct View {
    mat4 to_clip;  ///< From the world.
    mat3 to_world; ///< From eye space.
    uint is_orthographic;
    vec2 pixel_scale; ///< With the offset, from pixels to eye space: at z = 1, in perspective.
    vec2 pixel_offset;
    vec2 depth_terms; ///< depth * x + y is z, or in perspective 1 / z.
    ivec2 size;
};

SHARED_END

#endif
