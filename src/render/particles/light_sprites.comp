#version 460
// Describes the sorted sprites, lights them, and marks them in the columns and rows of tiles that they touch.

#include "render/particles/params.h"
PARAMS(LightSpritesParams);

#define LAMP_SHADOWS
#define TRACED_LAMPS
#include "render/common/queue.glsl"
#include "render/particles/scatter.glsl"

layout(local_size_x = particles_per_group) in;

/// Each sprite's first and last tiles.
shared ivec4 spans[particles_per_group];

ivec4 describe(uint index) {
    Appearance own;
    Sprite sprite;
    ivec4 box;
    if (!find_particle(~uint(params.keys.at[index]), own) || !project(params.view, own, sprite, box)) {
        return ivec4(-1);
    }
    vec3 passed = veil_at(nearest_pixel(sprite.center), sprite.z).transmittance;
    sprite.emission = pack_light(own.emission * passed * emission_scale);
#ifdef LIT
    if (LOOK.first_light != unlit) {
        sprite.light = LOOK.first_light + own.index;
        params.lights.at[sprite.light] = light_sprite(own, sprite, box, own.color * passed);
    }
#endif
    params.sprites.at[index] = sprite;
    params.boxes.at[index] = uvec2(box.xz | box.yw << 16);
    return box / int(sprite_tile_side);
}

void main() {
    const uint words_per_group = particles_per_group / 32;
    uint count = params.queue.at[0].count;
    uint first = group_index() * particles_per_group;
    uint thread = gl_LocalInvocationIndex;
    spans[thread] = first + thread < count ? describe(first + thread) : ivec4(-1);
    barrier();

    uvec2 tiles = params.grid.tiles;
    for (uint task = thread; task < (tiles.x + tiles.y) * words_per_group && first < count;
         task += particles_per_group) {
        uint slab = task / words_per_group;
        uint word = task % words_per_group;
        int place = int(slab < tiles.x ? slab : slab - tiles.x);
        uint mask = 0;
        for (uint turn = 0; turn < 32; ++turn) {
            uint bit = (turn + word) % 32; // so that threads read different banks
            ivec4 span = spans[word * 32 + bit];
            ivec2 ends = slab < tiles.x ? span.xz : span.yw;
            mask |= uint(place >= ends.x && place <= ends.y) << bit;
        }
        params.masks.at[slab * params.grid.words + first / 32 + word] = mask;
    }
}
