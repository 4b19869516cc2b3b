#version 460
// Reads the GI's probes for each slice of each bundle of columns.

#include "render/fog/params.h"
PARAMS(GatherAirParams);

#include "render/fog/stretch.glsl"

layout(local_size_x = fog_group_side, local_size_y = fog_group_side) in;

vec3 scattered_from(Probe probe, vec3 direction) {
    vec4 bands = vec4(3 * FOG.anisotropy * direction, 1);
    return max(bands * mat3x4(probe.channels[0], probe.channels[1], probe.channels[2]), 0);
}

/// The light, and how far to trust it.
vec4 indirect_light(vec3 position, vec3 direction) {
    // Probes end just outside the scene. The air beyond takes the nearest, and with distance more of the open sky.
    uint cascade = min(cascade_at(clamp(position, VOXELS.low, VOXELS.high)), VOXELS.cascade_count - 1);
    float margin = VOXELS.cascades[cascade].voxel;
    vec3 nearest = clamp(position, VOXELS.low - margin, VOXELS.high + margin);
    float openness = saturate(4 * distance(position, nearest) / (distance(VOXELS.low, VOXELS.high) + margin));
    openness = max(openness, 1 - saturate((depth_in_window(VOXELS.cascade_count - 1, nearest) - 1.5) / 4));

    vec3 sky = scattered_sky(direction);
    Probe probe;
    if (openness < 1 && read_probes(nearest, vec3(0), probe)) {
        return vec4(mix(scattered_from(probe, direction), sky, openness), 1);
    }
    bool is_outside = openness == 1 || position != clamp(position, VOXELS.low, VOXELS.high);
    return is_outside ? vec4(sky, 1) : vec4(0, 0, 0, 1e-3);
}

void main() {
    ivec2 bundle = ivec2(gl_GlobalInvocationID);
    int slice = int(gl_GlobalInvocationID.z);
    if (!is_inside(bundle, bundle_count())) {
        return;
    }
    Stretch stretch = stretch_of(params.bundles, bundle, FOG.grid.stride * fog_bundle_side, slice);
    vec4 light = vec4(0);
    if (stretch.share > 0) {
        float z = min(mix(stretch.from, stretch.to, 0.5), stretch.clear);
        light = indirect_light(point_on(stretch.sight, z), stretch.sight.direction);
        light = vec4(storable(light.rgb, 1e12), 1) * (light.a * stretch.weight);
    }
    store(params.indirect, froxel_texel(bundle_count(), bundle, slice), light);
}
