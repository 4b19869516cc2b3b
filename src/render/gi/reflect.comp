#version 460
// Traces one ray of each smooth pixel's specular lobe: through the picture where that shows its path, or else through a
// reflection probe's, or else through the voxels to a face or the sky.

#include "render/gi/params.h"
PARAMS(ReflectParams);

#include "render/common/gbuffer.glsl"
#include "render/common/lights.glsl"
#include "render/common/sampling.glsl"
#include "render/gi/mirror.glsl"

layout(local_size_x = gather_side, local_size_y = gather_side) in;

/// By how much of each the eye sees: Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps".
vec3 visible_facet(vec3 to_eye, float alpha, vec2 at) {
    vec3 stretched = normalize(to_eye * vec3(alpha, alpha, 1));
    float height = mix(1, -stretched.z, at.x);
    vec3 on_cap = vec3(sqrt(saturate(1 - square(height))) * vec2(cos(2 * pi * at.y), sin(2 * pi * at.y)), height);
    return normalize((on_cap + stretched) * vec3(alpha, alpha, 1) + vec3(0, 0, 1e-9));
}

/// Pixels and depth, which are linear along a ray.
vec3 to_picture(vec3 position) {
    vec4 clip = params.view.to_clip * vec4(position, 1);
    return vec3((clip.xy / clip.w * 0.5 + 0.5) * vec2(params.view.size), clip.z / clip.w);
}

/// The luminance where the ray meets the picture within `reach`, and how far that can be trusted.
vec4 trace_picture(vec3 start, vec3 direction, float reach, float tolerance, float noise) {
    const int steps = 20;
    const int refinements = 5;
    float z = dot(start, params.view.to_world[2]);
    float approach = -dot(direction, params.view.to_world[2]);
    vec3 from = to_picture(start);
    vec3 way = to_picture(start + direction * (approach * reach > 0.95 * z ? 0.95 * z / approach : reach)) - from;
    vec2 size = vec2(params.view.size);
    vec2 room = abs(mix(vec2(0.01), size - 0.01, greaterThan(way.xy, vec2(0))) - from.xy) / max(abs(way.xy), 1e-9);
    way *= min(1, min(room.x, room.y));

    // The ray's own surface lies behind it from a pixel or two on.
    float clear = min(1.5 / max(largest(vec3(abs(way.xy), 0)), 1e-9), 1);
    float first = clear;
    for (int step = 0; step < steps; ++step) {
        float behind = mix(first, 1, min((step + 1 + noise) / steps, 1));
        vec3 point = from + way * behind;
        if (load(params.gbuffer.depth, ivec2(point.xy)).x <= point.z) {
            clear = behind;
            continue;
        }
        float ahead = clear;
        for (int refinement = 0; refinement < refinements; ++refinement) {
            float middle = (ahead + behind) / 2;
            point = from + way * middle;
            bool is_behind = load(params.gbuffer.depth, ivec2(point.xy)).x > point.z;
            ahead = is_behind ? ahead : middle;
            behind = is_behind ? middle : behind;
        }
        point = from + way * behind;
        ivec2 pixel = ivec2(point.xy);
        vec3 normal = facet_normal(load_bits(params.gbuffer.facet, pixel).x);
        float gap = linear_depth(point.z) - linear_depth(load(params.gbuffer.depth, pixel).x);
        if (gap < tolerance + 0.01 * linear_depth(point.z) && dot(normal, direction) < 0) {
            vec2 inset = min(point.xy, size - point.xy) / (0.06 * size.y);
            return vec4(load(params.radiance, pixel).rgb / params.pre_exposure.at[0], saturate(min(inset.x, inset.y)));
        }
        clear = mix(first, 1, min((step + 1 + noise) / steps, 1));
    }
    return vec4(0);
}

/// Between the faces around a point. Neighbours that face the same way look into the same air, so no wall parts them.
vec3 blended_glow(uint face, vec3 position) {
    uint key = VOXELS.faces.at[max(face, 1) - 1].key;
    uint cascade = cascade_of_face(key);
    uint direction = direction_of_face(key);
    ivec3 voxel = voxel_at(voxel_of_face(key));
    vec3 offset = clamp(to_grid(cascade, position) - vec3(voxel) - 0.5, -0.5, 0.5);
    ivec3 along = direction_step((direction + 2) % 6);
    ivec3 across = direction_step((direction + 4) % 6);
    vec2 shares = vec2(dot(offset, vec3(along)), dot(offset, vec3(across)));
    ivec2 turns = ivec2(signs(shares));
    vec4 sum = vec4(0);
    bool is_joined = true;
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 steps = ivec2(corner & 1, corner >> 1);
        ivec3 beside = voxel + along * (steps.x * turns.x) + across * (steps.y * turns.y);
        uint other = VOXELS.face_slots.at[side_index(cascade, beside, direction)];
        bool is_alike = other != 0 && is_in_window(cascade, beside) && (corner < 3 || is_joined) &&
                        direction_of_face(VOXELS.faces.at[max(other, 1) - 1].key) == direction;
        vec2 weights = 1 - abs(abs(shares) - vec2(steps));
        sum += is_alike ? vec4(glow_of(other), 1) * (weights.x * weights.y) : vec4(0);
        is_joined = is_joined && is_alike;
    }
    return sum.rgb / max(sum.a, 1e-9);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    Mirror mirror;
    if (!find_mirror(pixel, mirror)) {
        return;
    }
    vec2 shift = shift_at(ivec3(pixel, params.frame));
    mat3 frame = frame_around(mirror.normal);
    // The lobe's faint rim would add more noise than light.
    const float sampled_share = 0.92;
    vec3 facet = frame * visible_facet(mirror.to_eye * frame, square(mirror.roughness), shift * vec2(sampled_share, 1));
    vec3 direction = reflect(-mirror.to_eye, facet);
    vec3 face_normal = mirror.surface.face_normal;
    direction = normalize(direction + face_normal * max(0.02 - dot(direction, face_normal), 0));

    Ambience ambience = ambience_of(pixel, mirror);
    uint cascade = cascade_at(mirror.position);
    vec3 start = mirror.position;
    VoxelHit hit = VoxelHit(true, 0, no_side);
    if (leave_surface(cascade, start, face_normal, mirror.to_eye)) {
        hit = trace_voxels(cascade, start, direction, endless_range);
    }
    uint face = face_of(hit);
    vec3 light = face != 0 ? blended_glow(face, start + direction * hit.distance) : ambience.specular;
    ProbedLight probed =
        trace_probes(params.lighting.reflection_probes, mirror.position, direction, !IS_SET(VOXELS.faces));
    float sky = probed.sky + (hit.is_blocked ? 0 : 1 - probed.weight);
    light = probed.surfaces + (hit.is_blocked ? light * (1 - probed.weight) : vec3(0));
    if (sky > 0) {
        light += sky * blurred_sky_luminance(params.lighting.indirect_sky, direction, mirror.roughness / 2);
    }
    float voxel = VOXELS.cascades[min(cascade, VOXELS.cascade_count - 1)].voxel;
    float reach = 1.1 * hit.distance + 4 * voxel;
    vec4 seen = trace_picture(mirror.position, direction, hit.is_blocked ? reach : 8 * voxel, voxel / 2, shift.y);
    store_bits(params.result, pixel, uvec4(pack_light(mix(light, seen.rgb, seen.a))));
}
