#version 460
// The hardware rasteriser's pixels, in the variants of draw.vert.

#include "render/raster/params.h"
PARAMS(DrawParams);

#include "render/common/cutout.glsl"

#ifdef IDS
layout(location = 0) flat in uint id;
layout(location = 0) out uint id_out;
#endif
#ifdef CUTOUT
layout(location = 1) flat in uint instance;
layout(location = 2) in Corner corner;

#define NEIGHBOUR(derivative)                                                                                          \
    add_corners(corner,                                                                                                \
                Corner(MaterialVertex(derivative(corner.vertex.position), derivative(corner.vertex.normal),            \
                                      derivative(corner.vertex.uv), derivative(corner.vertex.uv1),                     \
                                      derivative(corner.vertex.color)),                                                \
                       mat2x4(derivative(corner.passed[0]), derivative(corner.passed[1]))),                            \
                1)
#endif

void main() {
#ifdef CUTOUT
    Footprint footprint = Footprint(Corner[](corner, NEIGHBOUR(dFdx), NEIGHBOUR(dFdy)));
    if (!passes_alpha_test(cutout_of(params.scene.instances.at[instance]), footprint)) {
        discard;
    }
#endif
#ifdef IDS
    id_out = id;
#endif
}
