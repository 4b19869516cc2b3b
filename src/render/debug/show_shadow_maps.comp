#version 460
// Lays the shadow maps out in a grid. What is nearer to the light is brighter.

#include "render/debug/params.h"
PARAMS(ShadowMapsParams);

#include "render/common/images.glsl"
#include "render/common/math.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec3 map_color(ShownMap map, vec2 at) {
    ivec2 texel = ivec2(at * map.resolution);
    float depth = texelFetch(textures[nonuniformEXT(map.image.index)], map.origin + texel, 0).x;
    if (depth == 0 || any(lessThan(texel, map.drawn.xy)) || !is_inside(texel, map.drawn.zw)) {
        return vec3(0);
    }
    bool is_lamp = map.depth_at_reach > 0;
    float nearness = is_lamp ? square(saturate(1 - map.depth_at_reach / depth)) : depth;
    return mix(0.15, 1, nearness) * (is_lamp ? vec3(1, 0.85, 0.6) : vec3(1));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    ivec2 cell = pixel / params.cell_side;
    ivec2 within = pixel % params.cell_side;
    uint index = cell.y * params.columns + cell.x;
    int shown_side = max(params.cell_side - 1, 1); // leaves a line between maps
    vec3 color = vec3(0.1, 0.12, 0.2);
    if (cell.x < params.columns && index < params.count && is_inside(within, ivec2(shown_side))) {
        color = map_color(params.maps.at[index], (vec2(within) + 0.5) / shown_side);
    }
    store(params.picture, pixel, vec4(color, 1));
}
