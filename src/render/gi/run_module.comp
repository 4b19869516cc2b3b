#version 460
// Adds the light of a user's GI module to the sample that each face has just taken.

#include "render/gi/params.h"
PARAMS(RunModuleParams);
#define VOXELS params.voxels

#include "render/common/sky.glsl"
#include "render/extensions/offered.glsl"
#include "render/gi/face_sample.glsl"

layout(local_size_x = lit_faces_per_group) in;

struct offered_Face {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    vec3 emission;
    float size;
};

struct offered_Hit {
    bool is_blocked;
    float distance;
    vec3 normal;
    vec3 albedo;
    vec3 emission;
};

/// Users give places from here, which keeps them exact far from the origin.
vec3 sampled_place;

bool offered_is_solid(vec3 offset) {
    uint cascade = cascade_at(sampled_place + offset);
    return cascade < VOXELS.cascade_count && is_occupied(cascade, sampled_place + offset);
}

offered_Hit offered_trace(vec3 offset, vec3 direction, float reach) {
    vec3 start = sampled_place + offset;
    direction = normalize_or(direction, vec3(0, 1, 0));
    VoxelHit hit = trace_voxels(cascade_at(start), start, direction, reach);
    uint found = face_of(hit);
    if (found == 0) {
        return offered_Hit(hit.is_blocked, hit.is_blocked ? hit.distance : reach, -direction, vec3(0), vec3(0));
    }
    Face face = params.faces.at[max(found, 1) - 1];
    return offered_Hit(true, hit.distance, unpack_direction(face.normal), unpack_light(face.albedo),
                       unpack_light(face.emission));
}

vec3 offered_sky_luminance(vec3 direction) {
    return blurred_sky_luminance(params.sky, normalize_or(direction, vec3(0, 1, 0)), 0.3);
}

vec3 user_light(offered_Face face);

void main() {
    uint index = group_index() * lit_faces_per_group + gl_LocalInvocationIndex;
    if (!is_live(index)) {
        return;
    }
    Face face = params.faces.at[index];
    Sample at = place_sample(face);
    sampled_place = at.position;
    enter_extension();
    vec3 lux = user_light(offered_Face(in_users_world(at.position), at.normal, unpack_light(face.albedo),
                                       unpack_light(face.emission), at.voxel));
    vec3 added = mix(vec3(0), lux / pi, greaterThan(lux, vec3(0)));
    params.samples.at[index].direct[params.phase] =
        pack_light(unpack_light(params.samples.at[index].direct[params.phase]) + added);
}
