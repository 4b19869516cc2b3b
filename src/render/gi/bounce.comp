#version 460
// One more bounce: each face gathers along its links, or with PROBES from the probes. GLOW then smooths that and turns
// it into the light that the face sends out.

#include "render/gi/params.h"
PARAMS(BounceParams);
#define VOXELS params.voxels
#define VOLUME params.volume

#include "render/common/probes.glsl"
#include "render/common/queue.glsl"
#include "render/gi/links.glsl"

layout(local_size_x = lit_faces_per_group) in;

#if defined(GLOW)

/// Neighbours that face the same way look into the same air, so no wall can part them.
vec3 smoothed_bounce(uint index, uint key) {
    uint cascade = cascade_of_face(key);
    uint direction = direction_of_face(key);
    ivec3 voxel = voxel_at(voxel_of_face(key));
    vec4 sum = vec4(unpack_light(params.bounced.at[index]), 1);
    [[unroll]] for (uint turn = 0; turn < 4; ++turn) {
        ivec3 beside = voxel + direction_step(((direction & 6) + 2 + turn) % 6);
        uint other = VOXELS.face_slots.at[side_index(cascade, beside, direction)];
        if (other != 0 && is_in_window(cascade, beside) &&
            direction_of_face(VOXELS.faces.at[other - 1].key) == direction) {
            sum += vec4(unpack_light(params.bounced.at[other - 1]), 1);
        }
    }
    return sum.rgb / sum.a;
}

void visit(uint index, Face face) {
    vec3 direct = vec3(0);
    uint samples[phase_count] = params.samples.at[index].direct;
    [[unroll]] for (uint phase = 0; phase < phase_count; ++phase) {
        direct += (face.phases >> phase & 1) != 0 ? unpack_light(samples[phase]) : vec3(0);
    }
    vec3 arriving = direct / max(bitCount(face.phases), 1) + smoothed_bounce(index, face.key);
#ifdef COVERED
    FaceCover own = params.covers.at[index];
#else
    FaceCover own = FaceCover(face.albedo, face.emission);
#endif
    params.glows.at[index].luminance = pack_light(unpack_light(own.emission) + unpack_light(own.albedo) * arriving);
}

#elif defined(PROBES)

void visit(uint index, Face face) {
    uint cascade = cascade_of_face(face.key);
    ProbeGrid grid = VOLUME.grids[cascade];
    ivec3 ahead = voxel_at(voxel_of_face(face.key)) + direction_step(direction_of_face(face.key));
    vec3 place = place_among_probes(grid, from_grid(cascade, vec3(ahead) + 0.5));
    vec3 normal = unpack_direction(face.normal);
    vec4 sum = vec4(0);
    for (uint corner = 0; corner < 8; ++corner) {
        if ((face.phases >> corner & params.samples.at[index].links[corner & 7] & 1) != 0) {
            Probe probe = VOLUME.probes.at[probe_index(grid, corner_probe(place, corner))];
            sum += is_buried(probe) ? vec4(0) : vec4(diffuse_from(probe, normal), 1) * corner_weight(place, corner);
        }
    }
    params.bounced.at[index] = pack_light(sum.rgb / max(sum.a, 1e-9));
}

#else

void visit(uint index, Face face) {
    uint links[phase_count * links_per_phase] = params.samples.at[index].links;
    vec4 sum = vec4(0);
    [[unroll]] for (uint link = 0; link < links.length(); ++link) {
        sum += follow_link((face.phases >> (link / links_per_phase) & 1) != 0 ? links[link] : unknown_link);
    }
    params.bounced.at[index] = pack_light(sum.rgb / max(sum.a, 1));
}

#endif

void main() {
    uint index = group_index() * lit_faces_per_group + gl_LocalInvocationIndex;
    if (index < min(params.queue.at[0].count, params.capacity) && (VOXELS.faces.at[index].key & face_is_live) != 0) {
        visit(index, VOXELS.faces.at[index]);
    }
}
