// Draws one triangle's pixels in compute. With IDS the target holds depth above the triangle's ID,
// so that the larger ID wins a tie; with DEPTH it holds depth alone. FRAGMENTS
// lists all that is in front of the opaque depth. CUTOUT adds the alpha test.
// Needs `params.target`, `params.scene` and `params.candidates`.
#ifndef GLOAM_RASTER_FILL_GLSL
#define GLOAM_RASTER_FILL_GLSL

#include "render/common/queue.glsl"
#include "render/raster/alpha_test.glsl"
#include "render/raster/edges.glsl"

struct Filler {
    Edges edges;
    ivec2 origin;
    vec3 depths; ///< For each unit of the edges' values.
    uint id;
#ifdef CUTOUT
    AlphaTest alpha_test;
#endif
};

/// With CUTOUT it still needs its alpha test.
Filler make_filler(ivec2 corners[3], vec3 depths, uint id, ivec2 origin) {
    Filler filler;
    filler.edges = edges_at(corners, origin);
    filler.origin = origin;
    filler.depths = depths * filler.edges.scale;
    filler.id = id;
    return filler;
}

#ifdef FRAGMENTS
void add_fragment(uint id, float depth, ivec2 pixel) {
    // A decal may lie in its wall's plane.
    if (depth * (1 + 1e-5) < load(params.target.opaque_depth, pixel).x) {
        return;
    }
    uint slot = reserve(params.target.fragment_queue, 0, 1, params.target.fragment_capacity, fragments_per_group);
    if (slot < params.target.fragment_capacity) {
        uint next = atomicExchange(params.target.fragment_heads.at[pixel.y * params.target.width + pixel.x], slot + 1);
        params.target.fragments.at[slot] = Fragment(id, depth, pixel.x | pixel.y << 16, next);
    }
}
#endif

/// `offset` is from the filler's origin, and less than `raster_tile_side`.
ivec3 edge_values(Filler filler, ivec2 offset) {
    return filler.edges.at_origin + filler.edges.step_x * offset.x + filler.edges.step_y * offset.y;
}

/// `rounded` are the edges' values there.
void fill_pixel(Filler filler, ivec2 pixel, ivec3 rounded) {
    if (!is_covered(rounded)) {
        return;
    }
    vec3 values = vec3(rounded) + filler.edges.remainder;
    float depth = dot(values, filler.depths);
    if (!(depth > 0)) {
        return;
    }
#if defined(DEPTH) && defined(LOOKS_FIRST)
    if (LOOKS_FIRST && imageLoad(atomic_images[params.target.depths.index], pixel).x >= floatBitsToUint(depth)) {
        return;
    }
#endif
#ifdef CUTOUT
    if (!passes(filler.alpha_test, filler.edges, values)) {
        return;
    }
#endif
#ifdef IDS
    atomicMax(params.target.depths_and_ids.at[pixel.y * params.target.width + pixel.x],
              packUint2x32(uvec2(filler.id, floatBitsToUint(depth))));
#elif defined(FRAGMENTS)
    add_fragment(filler.id, depth, pixel);
#else
    imageAtomicMax(atomic_images[params.target.depths.index], pixel, floatBitsToUint(depth));
#endif
}

void fill_pixel(Filler filler, ivec2 offset) {
    fill_pixel(filler, filler.origin + offset, edge_values(filler, offset));
}

#endif
