#version 460
// One step of the light propagation volumes: Kaplanyan and Dachsbacher, "Cascaded Light Propagation Volumes for
// Real-Time Indirect Illumination". A probe takes the light from each direction from one source only: its neighbour
// there, the face that stands in the way, the next cascade, or the sky. LINK finds out which.

#include "render/gi/params.h"
PARAMS(PropagateParams);
#define VOXELS params.voxels
#define VOLUME params.volume

#include "render/common/probes.glsl"
#include "render/gi/links.glsl"

layout(local_size_x = probes_per_group) in;

// These name no face.
const uint neighbour_link = 1 << link_bits;
const uint coarser_link = 2 << link_bits;

ivec3 link_step(uint link) {
    return link < 6 ? direction_step(link) : (ivec3(link - 6) >> ivec3(0, 1, 2) & 1) * 2 - 1;
}

/// Lebedev's weights, which integrate five bands exactly.
float link_weight(uint link) {
    return link < 6 ? 1.0 / 15 : 3.0 / 40;
}

/// Beyond this there is only sky.
bool is_near_scene(ProbeGrid grid, vec3 position) {
    return position == clamp(position, VOXELS.low - grid.spacing, VOXELS.high + grid.spacing);
}

ivec3 nearest_probe(ProbeGrid grid, vec3 position) {
    return ivec3(round(place_among_probes(grid, position)));
}

#ifdef LINK

uint find_link(uint cascade, ivec3 place, uint link) {
    ProbeGrid grid = VOLUME.grids[cascade];
    vec3 from = probe_position(grid, place);
    vec3 to = probe_position(grid, place + link_step(link));
    bool is_open = is_near_scene(grid, to);
    bool is_own = holds_probe(grid, place + link_step(link));
    uint next_cascade = is_own ? cascade : min(cascade + 1, VOLUME.grid_count - 1);
    if (is_open && !is_own) {
        is_open = next_cascade > cascade;
        // Far enough not to be the probe itself.
        ProbeGrid coarser = VOLUME.grids[next_cascade];
        to = is_open ? probe_position(coarser, nearest_probe(coarser, 2 * to - from)) : to;
    }
    is_open = is_open && empty_span(next_cascade, ivec3(floor(to_grid(next_cascade, to) * 4))) >= 4;
    vec3 direction = normalize(to - from);
    // With no probe to end at, the ray goes on.
    VoxelHit hit = trace_voxels(cascade, from, direction, is_open ? distance(from, to) : endless_range);
    if (hit.is_blocked) {
        return link_to_face(face_of(hit));
    }
    return is_open ? (is_own ? neighbour_link : coarser_link) : link_to_sky(params.sky, direction);
}

/// A probe that has scrolled in starts with the next cascade's light.
Probe first_light(uint cascade, vec3 position) {
    ProbeGrid coarser = VOLUME.grids[min(cascade + 1, VOLUME.grid_count - 1)];
    ivec3 place = nearest_probe(coarser, position);
    Probe probe = VOLUME.probes.at[probe_index(coarser, place)];
    return cascade + 1 < VOLUME.grid_count && !is_buried(probe) &&
                   sees(cascade, position, probe_position(coarser, place))
               ? probe
               : dark_probe;
}

void visit(uint index, uint cascade, ivec3 place) {
    ProbeGrid grid = VOLUME.grids[cascade];
    vec3 position = probe_position(grid, place);
    uvec3 endless = uvec3(params.first_bricks[cascade] + place - grid.first);
    uint tag = hash(endless.x + hash(endless.y + hash(endless.z))) | 1;
    bool is_in_air = is_near_scene(grid, position) && empty_span(cascade, place * 16 + 8) >= 4;
    bool is_new = params.links.at[index].tag != tag || params.links.at[index].is_in_air != uint(is_in_air);
    params.links.at[index].tag = tag;
    params.links.at[index].is_in_air = uint(is_in_air);

    Probe probe = VOLUME.probes.at[index];
    if (!is_in_air) {
        probe = buried_probe;
    } else if (is_new) {
        probe = first_light(cascade, position);
    }
    params.next.at[index] = probe;
    uint stride = is_new ? 1 : phase_count;
    uint first = is_new ? 0 : (params.phase < phase_count ? params.phase : links_per_probe);
    for (uint link = first; link < links_per_probe && is_in_air; link += stride) {
        params.links.at[index].links[link] = find_link(cascade, place, link);
    }
}

#else

void visit(uint index, uint cascade, ivec3 place) {
    Probe own = VOLUME.probes.at[index];
    if (is_buried(own)) {
        params.next.at[index].channels[0] = buried_probe.channels[0];
        return;
    }
    ProbeGrid grid = VOLUME.grids[cascade];
    uint links[links_per_probe] = params.links.at[index].links;
    Probe sum = dark_probe;
    [[unroll]] for (uint link = 0; link < links_per_probe; ++link) {
        vec3 direction = normalize(vec3(link_step(link)));
        vec4 light = follow_link(links[link]);
        uint source = index;
        if (links[link] == neighbour_link && holds_probe(grid, place + link_step(link))) {
            source = probe_index(grid, place + link_step(link));
        } else if (links[link] == coarser_link) {
            ProbeGrid coarser = VOLUME.grids[min(cascade + 1, max_voxel_cascades - 1)];
            source = probe_index(coarser, nearest_probe(coarser, probe_position(grid, place + 2 * link_step(link))));
        }
        if (light.a == 0) {
            Probe neighbour = VOLUME.probes.at[source];
            // Light that has no known source fades.
            light.rgb = source == index || is_buried(neighbour) ? weigh_channels(own, vec4(0, 0, 0, 0.7))
                                                                : weigh_channels(neighbour, vec4(3 * direction, 1));
        }
        add_ray(sum, direction, light.rgb * link_weight(link));
    }
    [[unroll]] for (int channel = 0; channel < 3; ++channel) {
        sum.channels[channel].w = max(sum.channels[channel].w, 0);
    }
    params.next.at[index] = sum;
}

#endif

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint cascade = index / bricks_per_cascade;
    const ivec3 size = cascade_size / 4;
    ivec3 wrapped = ivec3(index, index / size.x, index / (size.x * size.y));
    ivec3 first = VOLUME.grids[cascade].first;
    visit(index, cascade, first + ((wrapped - first) & (size - 1)));
}
