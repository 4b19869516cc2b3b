#version 460
// Sets one word of one slab's mask: see ClusterGrid.

#include "render/lighting/params.h"
PARAMS(AssignLightsParams);

#include "render/common/clusters.glsl"
#include "render/common/view.glsl"

layout(local_size_x = slabs_per_group) in;

/// The plane in eye space that faces the pixels past `pixel`, along x or y.
vec4 plane_at(uint axis, uint pixel) {
    float across = pixel * params.view.pixel_scale[axis] + params.view.pixel_offset[axis];
    vec2 normal = axis == 0 ? vec2(1, 0) : vec2(0, 1);
    return params.view.is_orthographic != 0 ? vec4(normal, 0, -across) : vec4(normalize(vec3(normal, -across)), 0);
}

/// The plane that faces this slice and those beyond it.
vec4 slice_plane(uint slice) {
    return vec4(0, 0, 1, -exp2((slice - params.grid.slice_terms.y) / params.grid.slice_terms.x));
}

void main() {
    uvec2 tiles = params.grid.tiles;
    uint slab = gl_WorkGroupID.y * slabs_per_group + gl_LocalInvocationIndex;
    uint word = gl_WorkGroupID.x;
    if (slab >= tiles.x + tiles.y + slice_count) {
        return;
    }
    vec4 from;
    vec4 to;
    if (slab < tiles.x + tiles.y) {
        uint axis = slab < tiles.x ? 0 : 1;
        uint tile = slab - axis * tiles.x;
        from = plane_at(axis, tile * tile_side);
        to = -plane_at(axis, (tile + 1) * tile_side);
    } else {
        const vec4 everywhere = vec4(0, 0, 0, 1);
        uint slice = slab - tiles.x - tiles.y;
        // A little wider, as `slice_at` rounds in a way of its own.
        from = slice == 0 ? everywhere : slice_plane(slice) * vec4(1, 1, 1, 0.9999);
        to = slice == slice_count - 1 ? everywhere : -slice_plane(slice + 1) * vec4(1, 1, 1, 1.0001);
    }

    uint mask = 0;
    uint count = min(params.grid.light_count - word * 32, 32);
    for (uint bit = 0; bit < count; ++bit) {
        vec4 sphere = params.spheres.at[safe_index(word * 32 + bit, params.grid.light_count)];
        vec4 center = vec4(sphere.xyz, 1);
        mask |= min(dot(from, center), dot(to, center)) > -sphere.w ? 1U << bit : 0;
    }
    params.masks.at[slab * params.grid.words + word] = mask;
}
