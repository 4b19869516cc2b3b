#version 460
// Reads the GI's probes for each slice of each bundle of columns. There are few such points, so each of a point's
// eight probes has a thread to trace the way to it.

#include "render/fog/params.h"
PARAMS(GatherAirParams);

#include "render/common/air_light.glsl"
#include "render/fog/stretch.glsl"

layout(local_size_x = fog_gather_side, local_size_y = fog_gather_side, local_size_z = 8) in;

shared vec4 corners[8][fog_gather_side][fog_gather_side];

/// What fog scatters of one probe around `position` in each grid, times a weight, and that weight.
vec4 light_of_corner(vec3 position, vec3 direction, uint corner) {
    vec4 bands = vec4(3 * FOG.anisotropy * direction, 1);
    vec4 sum = vec4(0);
    float wanted = 1;
    for (uint next = 0; next < VOLUME.grid_count && wanted > 0; ++next) {
        ProbeGrid grid = VOLUME.grids[safe_index(next, max_voxel_cascades)];
        float share = wanted * (next + 1 < VOLUME.grid_count ? share_of_grid(grid, position) : 1);
        vec3 place = place_among_probes(grid, position);
        ivec3 at = corner_probe(place, corner);
        Probe probe = VOLUME.probes.at[probe_index(grid, at)];
        if (share > 0 && !is_buried(probe) && sees(cascade_at(position), position, probe_position(grid, at))) {
            vec3 light = max(bands * mat3x4(probe.channels[0], probe.channels[1], probe.channels[2]), 0);
            sum += vec4(light, 1) * (share * corner_weight(place, corner));
        }
        wanted -= share;
    }
    return sum;
}

void main() {
    uvec3 thread = gl_LocalInvocationID;
    ivec2 bundle = min(ivec2(gl_GlobalInvocationID), bundle_count() - 1);
    int slice = int(gl_WorkGroupID.z);
    Stretch stretch = stretch_of(params.bundles, bundle, FOG.grid.stride * fog_bundle_side, slice);
    vec3 position = point_on(stretch.sight, min(mix(stretch.from, stretch.to, 0.5), stretch.clear));

    vec3 nearest = position;
    float openness = openness_at(nearest);
    corners[thread.z][thread.y][thread.x] =
        stretch.share > 0 && openness < 1 ? light_of_corner(nearest, stretch.sight.direction, thread.z) : vec4(0);
    barrier();
    if (thread.z != 0 || bundle != ivec2(gl_GlobalInvocationID)) {
        return;
    }
    vec4 sum = vec4(0);
    [[unroll]] for (int corner = 0; corner < 8; ++corner) { sum += corners[corner][thread.y][thread.x]; }
    openness = sum.a == 0 && (position != clamp(position, VOXELS.low, VOXELS.high) || openness > 0) ? 1 : openness;
    vec3 light = mix(sum.rgb / max(sum.a, 1e-30), scattered_sky(stretch.sight.direction), openness);
    // A point among voxels sees no probe, and had better take its neighbours' light.
    float trust = sum.a > 0 || openness == 1 ? 1 : 1e-3;
    store(params.indirect, froxel_texel(bundle_count(), bundle, slice),
          vec4(storable(light, 1e12), 1) * (trust * stretch.weight));
}
