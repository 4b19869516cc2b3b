#version 460
// Tells sparks from the sprites that need sorting, and lists those in any order.

#include "render/particles/params.h"
PARAMS(ListSpritesParams);

#include "render/common/queue.glsl"
#include "render/particles/smoke.glsl"

layout(local_size_x = particles_per_group) in;

/// In pixels. One thread draws all of a spark.
const float largest_spark = 400;

void thicken_smoke(Appearance own) {
    // A puff stops about a third of the light that meets its disc.
    float depth = own.opacity * square(own.radius * LOOK.cells_per_metre);
    for (int corner = 0; corner < 8; ++corner) {
        float share;
        uint cell = smoke_cell(place_in_smoke(own.position), corner, share);
        atomicAdd(params.smoke.at[cell], uint(depth * share * smoke_units + 0.5));
    }
}

void main() {
    uint id = group_index() * particles_per_group + gl_LocalInvocationIndex;
    Appearance own;
    Sprite sprite;
    ivec4 box;
    bool is_alive = find_particle(id, own);
    if (is_alive && LOOK.self_shadow > 0) {
        thicken_smoke(own);
    }
    bool is_shown = is_alive && project(params.view, own, sprite, box);
    bool is_spark = is_shown && LOOK.is_additive != 0 && pi < largest_spark * length(sprite.across) * length(sprite.up);
    params.are_sparks.at[id] = uint(is_spark);
    if (is_shown && !is_spark) {
        // Of two at one depth, the later is in front.
        params.keys.at[reserve(params.queue, 0, 1, most_queued, particles_per_group)] =
            packUint2x32(uvec2(~id, floatBitsToUint(max(sprite.z, 0))));
    }
}
