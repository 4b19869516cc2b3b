#version 460
// The hardware rasteriser's pixels, in the variants of draw.vert.

#include "render/raster/params.h"
PARAMS(DrawParams);

#include "render/raster/cutout.glsl"

#ifdef IDS
layout(location = 0) flat in uint id;
layout(location = 0) out uint id_out;
#endif
#ifdef CUTOUT
layout(location = 1) in vec3 inputs;
layout(location = 2) flat in Cutout cutout;
#endif

void main() {
#ifdef CUTOUT
    if (!coverage(cutout, inputs, dFdx(inputs.xy), dFdy(inputs.xy))) {
        discard;
    }
#endif
#ifdef IDS
    id_out = id;
#endif
}
