#version 460
// Looks at the voxel scene itself, or at the probes in front of the picture's surfaces.

#include "render/debug/params.h"
PARAMS(ShowVoxelsParams);
#define VOXELS params.voxels
#define VOLUME params.volume

#include "render/common/images.glsl"
#include "render/common/probes.glsl"
#include "render/common/view.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec3 exposed(vec3 light) {
    vec3 bright = light * params.exposure.at[0];
    return bright / (1 + largest(bright));
}

vec3 voxel_color(vec3 eye, vec3 direction) {
    // From outside, the ray starts where it enters the coarsest cascade.
    uint last = VOXELS.cascade_count - 1;
    vec3 low = from_grid(last, vec3(VOXELS.cascades[last].first + 2));
    vec3 high = from_grid(last, vec3(VOXELS.cascades[last].first + cascade_size - 2));
    vec3 start = eye + direction * max(largest(min((low - eye) / direction, (high - eye) / direction)), 0);
    VoxelHit hit = trace_voxels(min(cascade_at(start), last), start, direction, endless_range);
    uint face = face_of(hit);
    if (face == 0) {
        return hit.is_blocked ? vec3(hit.side != no_side ? 0.15 + 0.1 * (hit.side % 3) : 0.03) : vec3(0);
    }
    if (params.show == show_voxel_light) {
        return exposed(glow_of(face));
    }
    Face own = VOXELS.faces.at[face - 1];
    return unpack_light(own.albedo) * (1 - 0.1 * direction_of_face(own.key));
}

/// Each probe is a small white ball in its own light. The ray visits the probes of the finest grid at each place.
vec3 probe_color(vec3 eye, vec3 direction, float reach) {
    const float radius = 0.12; // in spacings
    const int most_steps = 400;
    float along = 0;
    for (int step = 0; step < most_steps && along < reach; ++step) {
        vec3 position = eye + direction * along;
        uint level = 0;
        while (level + 1 < VOLUME.grid_count &&
               !holds_probe(VOLUME.grids[level],
                            ivec3(round((position - VOLUME.grids[level].origin) / VOLUME.grids[level].spacing)))) {
            level = min(level + 1, max_voxel_cascades - 1);
        }
        ProbeGrid grid = VOLUME.grids[level];
        ivec3 place = ivec3(round(place_among_probes(grid, position)));
        vec3 center = probe_position(grid, place) - eye;
        float nearest = dot(center, direction);
        vec3 miss = (direction * nearest - center) / (radius * grid.spacing);
        Probe probe = VOLUME.probes.at[probe_index(grid, place)];
        if (dot(miss, miss) < 1 && nearest > grid.spacing && nearest < reach && !is_buried(probe)) {
            return exposed(diffuse_from(probe, miss - direction * sqrt(1 - dot(miss, miss))));
        }
        along += max(0.5 * grid.spacing, distance(center + eye, position) - grid.spacing);
    }
    return vec3(-1);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    vec3 eye = world_position(pixel, 0);
    vec3 direction = normalize(view_ray(pixel));
    float depth = load(params.depth, pixel).x;
    vec3 color = vec3(0);
    if (params.show == show_indirect || params.show == show_reflections) {
        color = depth > 0 && params.light.index != 0 ? exposed(unpack_light(load_bits(params.light, pixel).x)) : color;
    } else if (params.show == show_probes) {
        float reach = depth > 0 ? linear_depth(depth) * length(view_ray(pixel)) : endless_range;
        color = VOLUME.grid_count > 0 ? probe_color(eye, direction, reach) : vec3(-1);
    } else if (VOXELS.cascade_count > 0) {
        color = voxel_color(eye, direction);
    }
    if (color.r >= 0) {
        store(params.picture, pixel, vec4(encode_srgb(color), 1));
    }
}
