// Reads probes, each only where the way to it is clear. Needs `VOLUME`, a `ProbeVolume`, and what voxels.glsl does.
#ifndef GLOAM_COMMON_PROBES_GLSL
#define GLOAM_COMMON_PROBES_GLSL

#include "render/common/harmonics.glsl"
#include "render/common/voxels.glsl"

bool holds_probe(ProbeGrid grid, ivec3 place) {
    return all(lessThan(uvec3(place - grid.first), uvec3(grid.size)));
}

uint probe_index(ProbeGrid grid, ivec3 place) {
    place -= grid.size * ivec3(greaterThanEqual(place, grid.size));
    return grid.start + (place.z * grid.size.y + place.y) * grid.size.x + place.x;
}

vec3 probe_position(ProbeGrid grid, ivec3 place) {
    return grid.origin + vec3(place) * grid.spacing;
}

/// In probes, and within the grid.
vec3 place_among_probes(ProbeGrid grid, vec3 position) {
    return clamp((position - grid.origin) / grid.spacing, vec3(grid.first), vec3(grid.first + grid.size - 1) - 1e-3);
}

ivec3 corner_probe(vec3 place, uint corner) {
    return ivec3(place) + (ivec3(corner) >> ivec3(0, 1, 2) & 1);
}

/// No corner counts for nothing, as it may be the only one in sight.
float corner_weight(vec3 place, uint corner) {
    vec3 shares = 1 - abs(place - vec3(corner_probe(place, corner)));
    return shares.x * shares.y * shares.z + 1e-3;
}

bool sees(uint cascade, vec3 from, vec3 to) {
    return !trace_voxels(cascade, from, normalize_or(to - from, vec3(0, 1, 0)), distance(from, to)).is_blocked;
}

/// Toward its edges a grid gives way to the next.
float share_of_grid(ProbeGrid grid, vec3 position) {
    const float fading_probes = 3;
    vec3 inside = (position - grid.origin) / grid.spacing - vec3(grid.first);
    return saturate(-largest(max(-inside, inside - vec3(grid.size - 1))) / fading_probes);
}

/// Blends the probes that `position` sees, about `position + normal` times a share of their spacing. Returns false if
/// it sees none.
bool read_probes(vec3 position, vec3 normal, out Probe probe) {
    uint cascade = cascade_at(position);
    probe = dark_probe;
    float wanted = 1;
    for (uint next = 0; next < VOLUME.grid_count && wanted > 0; ++next) {
        ProbeGrid grid = VOLUME.grids[safe_index(next, max_voxel_cascades)];
        float share = next + 1 < VOLUME.grid_count ? share_of_grid(grid, position) : 1;
        vec3 place = place_among_probes(grid, position + normal * (0.25 * grid.spacing));
        Probe sum = dark_probe;
        float total = 0;
        for (uint corner = 0; corner < 8 && share > 0; ++corner) {
            ivec3 at = corner_probe(place, corner & 7);
            Probe other = VOLUME.probes.at[probe_index(grid, at)];
            if (!is_buried(other) && sees(cascade, position, probe_position(grid, at))) {
                add_probe(sum, other, corner_weight(place, corner));
                total += corner_weight(place, corner);
            }
        }
        if (total > 0) {
            add_probe(probe, sum, wanted * share / total);
            wanted *= 1 - share;
        }
    }
    Probe found = probe;
    probe = dark_probe;
    add_probe(probe, found, 1 / max(1 - wanted, 1e-9));
    return wanted < 1;
}

#endif
