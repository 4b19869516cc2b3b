#version 460
// A sharp cubic filter, held within the four nearest pixels so that it does not ring.

#include "render/antialiasing/params.h"
PARAMS(EnlargeParams);

#include "render/antialiasing/squeeze.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.size)) {
        return;
    }
    vec2 point = (vec2(pixel) + 0.5) * vec2(params.drawn.size) / vec2(params.size) - 0.5;
    mat4x2 weights = cubic_weights(fract(point), 0.65);
    vec3 sum = vec3(0);
    vec3 low = vec3(brightest_exposed);
    vec3 high = vec3(0);
    [[unroll]] for (int index = 0; index < 16; ++index) {
        ivec2 tap = ivec2(index & 3, index >> 2);
        vec3 color = load_exposed(params.drawn, ivec2(floor(point)) + tap - 1);
        sum += squeeze(color) * (weights[tap.x].x * weights[tap.y].y);
        if (tap == clamp(tap, 1, 2)) {
            low = min(low, color);
            high = max(high, color);
        }
    }
    store(params.result, pixel, vec4(clamp(unsqueeze(sum), low, high), 1));
}
