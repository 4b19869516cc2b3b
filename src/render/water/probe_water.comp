#version 460
// Reads the GI's probes for one point of water in each square of pixels. That takes up to sixteen rays.

#include "render/water/params.h"
PARAMS(ProbeWaterParams);

#include "render/common/lights.glsl"
#include "render/water/volume.glsl"

layout(local_size_x = probed_group_side, local_size_y = probed_group_side) in;

bool shows_surface(ivec2 pixel, out Sighting sighting) {
    sighting = unpack_sighting(load_bits(params.sightings, pixel).x);
    return sighting.crosses && !sighting.is_submerged;
}

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID);
    if (!is_inside(square * probed_stride, params.view.size)) {
        return;
    }
    uvec4 result = uvec4(0);
    ivec2 pixel;
    Sighting sighting;
    bool is_found = false;
    for (int turn = 0; turn < probed_stride * probed_stride && !is_found; ++turn) {
        ivec2 within = (ivec2(turn, turn / probed_stride) + probed_stride / 2) % probed_stride;
        pixel = min(square * probed_stride + within, params.view.size - 1);
        is_found = shows_surface(pixel, sighting);
    }
    if (is_found) {
        vec3 ray = normalize(view_ray(pixel));
        vec3 normal = level_normal_of(water_at(sighting.water - 1), sighting.axis, ray);
        float z = linear_depth(load(params.depth, pixel).x);
        vec3 start = world_position(pixel, z);
        uint cascade = cascade_at(start);
        Probe probe = dark_probe;
        vec3 light = sky_around(normal, 1);
        if (cascade < VOXELS.cascade_count) {
            bool is_lit = leave_surface(cascade, start, normal, -ray) && read_probes(start, normal, probe);
            light = is_lit ? diffuse_from(probe, normal) : (is_outside_scene(start) ? light : vec3(0));
        }
        result.xyz = uvec3(pack_light(light), floatBitsToUint(z), 1);
    }
    store_bits(params.probed, square, result);
}
