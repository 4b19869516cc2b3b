#version 460
// One step of the light propagation volumes: Kaplanyan and Dachsbacher, "Cascaded Light Propagation Volumes for
// Real-Time Indirect Illumination". A probe takes the light from each direction from one source only: its neighbour
// there, the face that stands in the way, the next cascade, or the sky. LINK finds out which.
// What it passes on is that light as three bands of spherical harmonics have it; two would ring too much.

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

const uint no_probe = ~0U;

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

uint flow_index(uint probe, uint link) {
    return link * params.probe_count + probe;
}

#ifdef LINK

uint sky_along(uint link) {
    return link_to_sky(params.sky, normalize(vec3(link_step(link))));
}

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
    return is_open ? (is_own ? neighbour_link : coarser_link) : sky_along(link);
}

/// A probe that has scrolled in starts with the next cascade's light, if it sees a probe there.
uint first_source(uint cascade, vec3 position) {
    ProbeGrid coarser = VOLUME.grids[min(cascade + 1, VOLUME.grid_count - 1)];
    ivec3 place = nearest_probe(coarser, position);
    return cascade + 1 < VOLUME.grid_count && sees(cascade, position, probe_position(coarser, place))
               ? probe_index(coarser, place)
               : no_probe;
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

    uint source = is_in_air ? index : no_probe;
    if (is_in_air && is_new) {
        source = first_source(cascade, position);
    }
    [[unroll]] for (uint link = 0; link < links_per_probe; ++link) {
        uint flow = params.flows.at[flow_index(source == no_probe ? index : source, link)];
        params.next_flows.at[flow_index(index, link)] = source == no_probe ? 0 : flow;
    }
    uint stride = is_new ? 1 : phase_count;
    uint first = is_new ? 0 : (params.relinks != relink_none ? params.phase : links_per_probe);
    for (uint link = first; link < links_per_probe && is_in_air; link += stride) {
        if (is_new || params.relinks == relink_all) {
            params.links.at[index].links[link] = find_link(cascade, place, link);
        } else if (params.links.at[index].links[link] >= sky_link) {
            params.links.at[index].links[link] = sky_along(link);
        }
    }
}

#else

vec3 light_along(uint index, uint cascade, ivec3 place, uint link, uint target) {
    ProbeGrid grid = VOLUME.grids[cascade];
    uint source = index;
    if (target == neighbour_link && holds_probe(grid, place + link_step(link))) {
        source = probe_index(grid, place + link_step(link));
    } else if (target == coarser_link) {
        ProbeGrid coarser = VOLUME.grids[min(cascade + 1, max_voxel_cascades - 1)];
        source = probe_index(coarser, nearest_probe(coarser, probe_position(grid, place + 2 * link_step(link))));
    }
    vec4 light = follow_link(target);
    // Light that has no known source fades.
    const float fading = 0.7;
    return light.a > 0 ? light.rgb
                       : unpack_light(params.flows.at[flow_index(source, link)]) * (source == index ? fading : 1);
}

void visit(uint index, uint cascade, ivec3 place) {
    if (params.links.at[index].is_in_air == 0) {
        if (IS_SET(params.probes)) {
            params.probes.at[index].channels[0] = buried_probe.channels[0];
        }
        return;
    }
    uint links[links_per_probe] = params.links.at[index].links;
    vec3 arriving[links_per_probe];
    Probe probe = dark_probe;
    [[unroll]] for (uint link = 0; link < links_per_probe; ++link) {
        arriving[link] = light_along(index, cascade, place, link, links[link]);
        add_ray(probe, normalize(vec3(link_step(link))), arriving[link] * link_weight(link));
    }
    if (IS_SET(params.probes)) {
        params.probes.at[index] = probe;
    }

    // In full, the third band would leave beams along the links.
    const float third_band = 0.4;
    vec3 leaving[links_per_probe];
    vec3 mean = vec3(0);
    [[unroll]] for (uint link = 0; link < links_per_probe; ++link) {
        vec3 sum = vec3(0);
        [[unroll]] for (uint other = 0; other < links_per_probe; ++other) {
            float cosine = dot(normalize(vec3(link_step(link))), normalize(vec3(link_step(other))));
            sum +=
                arriving[other] * (link_weight(other) * (1 + 3 * cosine + third_band * 2.5 * (3 * square(cosine) - 1)));
        }
        leaving[link] = max(sum, 0);
        mean += leaving[link] * link_weight(link);
    }
    // Cutting off what rings below zero must add no light.
    vec3 scale = vec3(probe.channels[0].w, probe.channels[1].w, probe.channels[2].w) / max(mean, 1e-30);
    [[unroll]] for (uint link = 0; link < links_per_probe; ++link) {
        params.next_flows.at[flow_index(index, link)] = pack_light(leaving[link] * scale);
    }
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
