#version 460
// Traces rays from the picture's surfaces and averages them over frames; with PROBES it reads the probes instead.
//   near:  the light of what is close, and the share of rays that found anything known
//   far:   the light of all else, and its share of the rays
//   shape: how the far light's luminance leans across the surface, and the sky's share of the rays

#include "render/gi/params.h"
PARAMS(GatherParams);
#define VOXELS params.voxels
#define VOLUME params.volume

#include "render/common/gbuffer.glsl"
#include "render/common/probes.glsl"
#include "render/common/sampling.glsl"
#include "render/gi/gathered.glsl"
#include "render/gi/links.glsl"

layout(local_size_x = gathering_columns, local_size_y = gathering_rows) in;

uint lane() {
    return gl_LocalInvocationID.y % params.lanes;
}

#ifdef PROBES

mat3x4 gather(ivec2 texel, Guide guide, uint cascade, vec3 start) {
    if (cascade >= VOXELS.cascade_count) {
        return mat3x4(vec4(0, 0, 0, 1), vec4(blurred_sky_luminance(params.sky, guide.normal, 1), 1), vec4(0, 0, 0, 1));
    }
    Probe probe;
    if (!read_probes(start, guide.normal, probe)) {
        return mat3x4(0);
    }
    vec3 leaning = 2 * mat3(probe.channels[0].xyz, probe.channels[1].xyz, probe.channels[2].xyz) * luminance_weights;
    return mat3x4(vec4(0, 0, 0, 1), vec4(diffuse_from(probe, guide.normal), 1), vec4(leaning, 0));
}

#else

vec2 mean_way = vec2(0);
shared mat3x4 lane_sums[gathering_columns * gathering_rows];
shared vec2 lane_ways[gathering_columns * gathering_rows];

/// Of this lane's rays.
mat3x4 gather(ivec2 texel, Guide guide, uint cascade, vec3 start) {
    // In texels: light from nearer than this changes too fast to be smoothed widely.
    const float near_reach = 20;
    // What is too near to have a face is taken to be somewhat darker than the rest.
    const float crevice_darkness = 0.08;
    float near = near_reach * texel_width(guide.position);
    float voxel = VOXELS.cascades[min(cascade, VOXELS.cascade_count - 1)].voxel;
    mat3 frame = frame_around(guide.normal);
    vec2 shift = shift_at(ivec3(texel, params.frame));
    mat3x4 sums = mat3x4(0);
    for (uint ray = lane(); ray < params.ray_count; ray += params.lanes) {
        vec3 way = cosine_direction(lattice_point(ray, params.ray_count, shift));
        VoxelHit hit = trace_voxels(cascade, start, frame * way, endless_range);
        uint face = face_of(hit);
        if (hit.is_blocked && face == 0) {
            sums[0].w += hit.distance < 2 * voxel ? crevice_darkness : 0;
            continue;
        }
        vec3 light = hit.is_blocked ? glow_of(face) : sky_for_rays(params.sky, frame * way);
        float farness = hit.is_blocked ? saturate(hit.distance / near - 0.25) : 1;
        sums[0] += vec4(light * (1 - farness), 1);
        sums[1] += vec4(light, 1) * farness;
        sums[2] += vec4(way.xy * (luminance(light) * farness), 0, !hit.is_blocked);
        mean_way += way.xy * farness;
    }
    return sums;
}

/// All threads must call it, but only the first lane gets the result.
mat3x4 join_lanes(mat3x4 sums, Guide guide) {
    lane_sums[gl_LocalInvocationIndex] = sums;
    lane_ways[gl_LocalInvocationIndex] = mean_way;
    barrier();
    for (uint other = 1; other < params.lanes && lane() == 0; ++other) {
        sums += lane_sums[gl_LocalInvocationIndex + other * gathering_columns];
        mean_way += lane_ways[gl_LocalInvocationIndex + other * gathering_columns];
    }
    // For light that is linear in direction, 8/3 of this moment is its change as the normal tilts.
    vec2 moment = sums[2].xy - mean_way * (luminance(sums[1].rgb) / max(sums[1].w, 1e-9));
    sums[2].xyz = frame_around(guide.normal) * vec3(moment * (8.0 / 3), 0);
    return sums / params.ray_count;
}

#endif

/// The texels that showed this place a frame ago. Returns how many frames they held.
float recall(Guide guide, out mat3x4 past) {
    past = mat3x4(0);
    vec4 clip = params.to_past_clip * vec4(guide.position, 1);
    if (params.past.guide.index == 0 || !(clip.w > 0)) {
        return 0;
    }
    vec2 pixel = clamp(clip.xy / clip.w * 0.5 + 0.5, -1, 2) * vec2(params.view.size) - 0.5;
    vec2 place = (pixel - vec2(params.grid.offset)) / params.grid.stride;
    vec2 frames = vec2(0);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = ivec2(floor(place)) + ivec2(corner & 1, corner >> 1);
        vec2 shares = 1 - abs(place - vec2(texel));
        texel = clamp(texel, ivec2(0), params.grid.size - 1);
        Guide other = load_guide(params.past.guide, texel);
        other.position += params.past_eye;
        float weight = shares.x * shares.y * likeness(guide, other, 0.5 * texel_width(guide.position));
        if (weight > 0) {
            past +=
                mat3x4(load(params.past.near, texel), load(params.past.far, texel), load(params.past.shape, texel)) *
                weight;
            frames += vec2(other.frames, 1) * weight;
        }
    }
    past /= max(frames.y, 1e-9);
    bool was_in_view = all(lessThan(abs(clip.xy), vec2(1.02 * clip.w)));
    return frames.y > 0.01 && was_in_view ? frames.x / frames.y : 0;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.x, gl_GlobalInvocationID.y / params.lanes);
    ivec2 pixel = pixel_of(texel);
    float depth = is_texel(texel) ? load(params.gbuffer.depth, pixel).x : 0;
    Guide guide = Guide(vec3(0), vec3(0, 0, 1), 0);
    mat3x4 sums = mat3x4(0);
    if (depth > 0) {
        guide = Guide(world_position(pixel, linear_depth(depth)),
                      facet_normal(load_bits(params.gbuffer.facet, pixel).x), 1);
        uint cascade = cascade_at(guide.position);
        vec3 start = guide.position;
        if (leave_surface(cascade, start, guide.normal, -normalize(view_ray(pixel)))) {
            sums = gather(texel, guide, cascade, start);
        }
    }
#ifndef PROBES
    sums = join_lanes(sums, guide);
#endif
    if (lane() > 0 || !is_texel(texel)) {
        return;
    }
    if (depth > 0) {
        mat3x4 past;
        guide.frames = min(uint(recall(guide, past) + 1.5), params.most_frames);
        if (guide.frames > 1) {
            sums = past + (sums - past) / guide.frames;
        }
    }
    store_bits(params.present.guide, texel, pack_guide(guide));
    store(params.present.near, texel, sums[0]);
    store(params.present.far, texel, sums[1]);
    store(params.present.shape, texel, sums[2]);
}
