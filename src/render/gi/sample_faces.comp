#version 460
// Takes one sample of each face: its direct light, and links to where its indirect light comes from. With PROBES those
// are whether it sees one of the eight probes around it.

#include "render/gi/params.h"
PARAMS(SampleFacesParams);
#define VOXELS params.lighting.voxels
#define VOLUME params.lighting.volume

#include "render/common/probes.glsl"
#include "render/common/sampling.glsl"
#include "render/common/sunlight.glsl"
#include "render/gi/face_sample.glsl"
#include "render/gi/links.glsl"

layout(local_size_x = lit_faces_per_group) in;

vec3 sun_illuminance(Sample at) {
    vec3 sum = vec3(0);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = params.lighting.suns.at[safe_index(index, params.lighting.sun_count)];
        float cosine = dot(at.normal, sun.to_sun);
        if (cosine > 0 && !trace_voxels(at.cascade, at.position, sun.to_sun, endless_range).is_blocked) {
            sum += sunlight_at(sun, at.position) * cosine;
        }
    }
    return sum;
}

/// With no shadow, in its strongest channel.
float lux_of(CellLight entry, Sample at) {
    PlacedLight light = params.lighting.clusters.lights.at[entry.light];
    vec3 offset = light.position - at.surface;
    float distance_squared = max(dot(offset, offset), 1e-30);
    vec3 to_light = offset * inversesqrt(distance_squared);
    float window = saturate(1 - square(distance_squared * light.inverse_range_squared));
    float cone = saturate(light.cone_offset - dot(light.direction, to_light) * light.cone_scale);
    // A lamp that is close to one sample must not stand for the whole face.
    return entry.weight * square(window * cone) * saturate(dot(at.normal, to_light)) /
           max(distance_squared, 0.1 * square(at.voxel)) * largest(light.intensity);
}

/// One lamp of the cell's, chosen in proportion to its light, stands for all: a single shadow ray serves any number.
vec3 lamp_illuminance(Sample at, uint cascade, ivec3 voxel, float choice) {
    const ivec3 cells = cascade_size / light_cell_side;
    ivec3 cell = (voxel - VOXELS.cascades[cascade].first) / light_cell_side;
    uint list = (((cascade * cells.z + cell.z) * cells.y + cell.y) * cells.x + cell.x) * lights_per_cell;
    float total = 0;
    uint chosen = 0;
    // A few at a time, whose loads overlap.
    const uint run = 4;
    for (uint first = 0; first < lights_per_cell && params.cells.at[list + first].weight > 0; first += run) {
        [[unroll]] for (uint index = 0; index < run; ++index) {
            CellLight entry = params.cells.at[list + first + index];
            float weight = max(lux_of(entry, at), 0);
            total += weight;
            float share = weight / max(total, 1e-30);
            bool is_chosen = choice < share;
            chosen = is_chosen ? entry.light : chosen;
            choice = min((is_chosen ? choice : choice - share) / (is_chosen ? share : 1 - share), 0.99999);
        }
    }
    PlacedLight light = params.lighting.clusters.lights.at[chosen];
    return total > 0 && sees_lamp(at.cascade, at.position, light.position - at.position, VOXELS.cascades[0].voxel / 2)
               ? light.intensity * (total / largest(light.intensity))
               : vec3(0);
}

uint link_along(Sample at, vec3 direction, uint own) {
    VoxelHit hit = trace_voxels(at.cascade, at.position, direction, endless_range);
    if (!hit.is_blocked) {
        return link_to_sky(params.lighting.indirect_sky, direction);
    }
    // What is too near to have a face of its own is most like this one.
    uint face = face_of(hit);
    return link_to_face(face == 0 && hit.distance < 2 * at.voxel ? own + 1 : face);
}

void main() {
    uint index = group_index() * lit_faces_per_group + gl_LocalInvocationIndex;
    if (!is_live(index)) {
        return;
    }
    Face face = params.faces.at[index];
    uint cascade = cascade_of_face(face.key);
    uint direction = direction_of_face(face.key);
    ivec3 voxel = voxel_at(voxel_of_face(face.key));
    vec2 shift = shift_at((voxel & (cascade_size - 1)) + 128 * int(direction));
    uint phase = params.phase;
    Sample at = place_sample(face);

    vec3 lux = sun_illuminance(at);
    if (params.lighting.clusters.grid.light_count > 0) {
        lux += lamp_illuminance(at, cascade, voxel, (phase * 5 % phase_count + shift.y) / phase_count);
    }
    params.samples.at[index].direct[phase] = pack_light(lux / pi);
    params.faces.at[index].phases = face.phases | 1 << phase;
    if (params.relinks == relink_none) {
        return;
    }
#ifdef PROBES
    if (params.relinks == relink_sky) {
        return;
    }
    ProbeGrid grid = VOLUME.grids[cascade];
    vec3 ahead = from_grid(cascade, vec3(voxel + direction_step(direction)) + 0.5);
    vec3 probe = probe_position(grid, corner_probe(place_among_probes(grid, ahead), phase));
    params.samples.at[index].links[phase] = uint(sees(cascade, ahead, probe));
#else
    mat3 frame = frame_around(at.normal);
    for (uint link = 0; link < links_per_phase; ++link) {
        vec2 point = lattice_point(link * phase_count + phase, phase_count * links_per_phase, shift);
        uint slot = phase * links_per_phase + link;
        if (params.relinks == relink_all) {
            params.samples.at[index].links[slot] = link_along(at, frame * cosine_direction(point), index);
        } else if (params.samples.at[index].links[slot] >= sky_link) {
            params.samples.at[index].links[slot] =
                link_to_sky(params.lighting.indirect_sky, frame * cosine_direction(point));
        }
    }
#endif
}
