#version 460
// The hardware rasteriser's vertices. DEPTH draws several views into one target; CUTOUT feeds the alpha test.

#include "render/raster/params.h"
PARAMS(DrawParams);

#include "render/common/cutout.glsl"
#include "render/raster/screen.glsl"

#ifdef IDS
layout(location = 0) flat out uint id_out;
#endif
#ifdef CUTOUT
layout(location = 1) flat out uint instance;
layout(location = 2) out Corner corner;
#endif

void main() {
    uint id = params.ids.at[gl_VertexIndex / 3];
    uint view = view_of(candidate_of(id));
    Triangle triangle = load_triangle(id);
    Corner own = corner_of(triangle, gl_VertexIndex % 3);
    vec4 clip = to_clip(view, place_vertex(triangle.instance, params.scene.eye, own.vertex.position));

    // Pixels times w.
    precise vec2 place =
        (clip.xy + clip.w) * 0.5 * vec2(params.views.at[view].size) + vec2(params.views.at[view].origin) * clip.w;
    if (params.snaps != 0) {
        place = vec2(snap(view, clip)) / subpixels * clip.w; // leaves the hardware nothing to round its own way
    }
    precise vec2 in_target = place * (2 / vec2(params.target_size)) - clip.w;
    gl_Position = vec4(in_target, clip.zw);

#ifdef IDS
    id_out = id;
#else
    gl_ClipDistance[0] = clip.w + clip.x;
    gl_ClipDistance[1] = clip.w - clip.x;
    gl_ClipDistance[2] = clip.w + clip.y;
    gl_ClipDistance[3] = clip.w - clip.y;
#endif
#ifdef CUTOUT
    instance = candidate_of(id).instance;
    corner = own;
#endif
}
