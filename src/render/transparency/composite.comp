#version 460
// Lays each pixel's fragments over the opaque picture, in the order of their depths and then their IDs.

#include "render/transparency/params.h"
PARAMS(CompositeParams);

#include "render/common/gbuffer.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// The index plus one of the nearest fragment behind `limit`, which moves to it; 0 if there is none.
uint next_fragment(uint head, inout uint64_t limit) {
    uint found = 0;
    uint64_t nearest = 0;
    for (uint link = head; link != 0;) {
        Fragment fragment = params.fragments.at[link - 1];
        uint64_t key = packUint2x32(uvec2(fragment.id, floatBitsToUint(fragment.depth)));
        if (key < limit && key > nearest) {
            nearest = key;
            found = link;
        }
        link = fragment.next;
    }
    limit = nearest;
    return found;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    uint head = is_inside(pixel, params.size) ? params.heads.at[pixel.y * params.size.x + pixel.x] : 0;
    if (head == 0) {
        return;
    }
    vec3 sum = vec3(0);
    vec3 passed = vec3(1);
    uint64_t limit = ~uint64_t(0);
    for (uint link = next_fragment(head, limit); link != 0 && largest(passed) > 0; link = next_fragment(head, limit)) {
        ShadedFragment fragment = params.shaded.at[link - 1];
        sum += passed * fragment.added;
        passed *= unpack_color(fragment.passed, wide_color_bits);
    }
    store(params.color, pixel, vec4(min(sum + passed * load(params.opaque, pixel).rgb, params.brightest), 1));
}
