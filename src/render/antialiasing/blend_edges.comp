#version 460
// Gives each pixel its shares of its neighbours: across the stronger edge only, as both stand for the same line.

#include "render/antialiasing/params.h"
PARAMS(BlendEdgesParams);

#include "render/antialiasing/squeeze.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec4 shares_at(ivec2 pixel) {
    return is_inside(pixel, params.drawn.size) ? load(params.shares, pixel) : vec4(0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.drawn.size)) {
        return;
    }
    vec4 own = shares_at(pixel);
    vec2 upright = vec2(own.x, shares_at(pixel + ivec2(0, 1)).y);
    vec2 level = vec2(own.z, shares_at(pixel + ivec2(1, 0)).w);
    bool is_level = max(level.x, level.y) > max(upright.x, upright.y);
    vec2 shares = is_level ? level : upright;
    ivec2 step = is_level ? ivec2(1, 0) : ivec2(0, 1);

    vec3 color = load_exposed(params.drawn, pixel);
    if (shares != vec2(0)) {
        // A line one pixel wide must not vanish.
        shares *= max(shares.x, shares.y) / (shares.x + shares.y);
        color = unsqueeze(squeeze(color) * (1 - shares.x - shares.y) +
                          squeeze(load_exposed(params.drawn, pixel - step)) * shares.x +
                          squeeze(load_exposed(params.drawn, pixel + step)) * shares.y);
    }
    store(params.result, pixel, vec4(color, 1));
}
