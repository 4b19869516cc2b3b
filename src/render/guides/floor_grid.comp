#version 460
// Draws a level grid over the finished picture, wherever no surface lies in front of it.

#include "render/guides/params.h"
PARAMS(FloorGridParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"
#include "render/common/view.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec2 drawn_point(vec2 pixel) {
    return (pixel + 0.5) * vec2(params.view.size) / vec2(params.size);
}

/// The grid's X and Z there, then how far ahead that is, and how steeply the pixel looks up.
vec4 meet_grid(vec2 pixel) {
    vec2 point = drawn_point(pixel) - params.jitter;
    vec3 start = params.view.to_world * eye_position(point, 0);
    vec3 ray = params.view.to_world * eye_position(point, 1) - start;
    float z = abs(ray.y) > 1e-6 ? (params.origin.y - start.y) / ray.y : -1;
    return vec4(start.xz + ray.xz * z, z, ray.y);
}

/// Lines fade before they lie so close as to shimmer.
float lines(vec2 place, vec2 footprint, float spacing) {
    vec2 apart = spacing / footprint;
    vec2 cover = max(1 - abs(fract(place / spacing + 0.5) - 0.5) * apart, 0);
    return max(cover.x, cover.y) * smoothstep(3, 14, min(apart.x, apart.y));
}

bool is_hidden(vec2 pixel, float rise) {
    ivec2 texel = min(ivec2(drawn_point(pixel)), params.view.size - 1);
    float depth = load(params.depth, texel).x;
    if (depth == 0) {
        return false;
    }
    // By height, which does not change with the jitter on a floor that lies in the grid.
    float z = linear_depth(depth);
    return (params.origin.y - world_position(texel, z).y) * sign(rise) > 0.03 + 2e-4 * z;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    vec3 color = load(params.source, pixel).rgb;
    vec4 hit = meet_grid(pixel);
    if (hit.z > 0 && !is_hidden(pixel, hit.w)) {
        vec2 across = meet_grid(pixel + vec2(1, 0)).xy - hit.xy;
        vec2 down = meet_grid(pixel + vec2(0, 1)).xy - hit.xy;
        vec2 footprint = max(sqrt(across * across + down * down), 1e-9);
        vec2 place = hit.xy + params.phase;
        float fade = 1 - smoothstep(0.3, 1, length(hit.xy) / params.reach);
        float block = params.cell * cells_per_block;
        float cover = max(0.2 * lines(place, footprint, params.cell),
                          0.34 * max(lines(place, footprint, block), lines(place, footprint, block * cells_per_block)));
        vec3 ink = vec3(1 - 0.9 * smoothstep(0.62, 0.72, dot(color, vec3(0.3, 0.6, 0.1))));
        vec2 on_axis = clamp(1.2 - abs(hit.xy - params.origin.xz) / footprint, 0, 1) * 0.7 * fade;
        color = mix(color, ink, cover * fade);
        color = mix(color, vec3(0.93, 0.36, 0.38), on_axis.y);
        color = mix(color, vec3(0.33, 0.6, 0.98), on_axis.x);
    }
    store(params.picture, pixel, vec4(color, 1));
}
