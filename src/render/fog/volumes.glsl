#ifndef GLOAM_FOG_VOLUMES_GLSL
#define GLOAM_FOG_VOLUMES_GLSL

#include "render/fog/lamp_glow.glsl"

/// Where a line enters and leaves the shape. The first is not the smaller if it misses.
vec2 within_shape(bool is_sphere, vec3 start, vec3 way) {
    if (is_sphere) {
        float nearest = -dot(start, way) / dot(way, way);
        vec3 gap = start + way * nearest;
        return nearest + vec2(-1, 1) * sqrt(max(1 - dot(gap, gap), 0) / dot(way, way));
    }
    vec3 inverse = 1 / mix(way, vec3(1e-20), lessThan(abs(way), vec3(1e-20)));
    return vec2(largest(-start * inverse - abs(inverse)), -largest(start * inverse - abs(inverse)));
}

float density_at(FogVolumeRecord volume, vec3 place) {
    vec3 depths = volume.is_sphere != 0 ? vec3(1 - length(place), 1, 1) : 1 - abs(place);
    vec3 shares = smoothstep(0, 1, depths * volume.inverse_softness);
    return shares.x * shares.y * shares.z;
}

float mean_extinction(FogVolumeRecord volume, Beam beam) {
    vec3 start = volume.to_unit * (beam.middle - volume.center);
    vec3 way = volume.to_unit * beam.direction;
    vec2 ends = clamp(within_shape(volume.is_sphere != 0, start, way), -beam.half_length, beam.half_length);
    if (!(ends.x < ends.y)) {
        return 0;
    }
    const int steps = 4;
    float sum = 0;
    [[unroll]] for (int step = 0; step < steps; ++step) {
        sum += density_at(volume, start + way * mix(ends.x, ends.y, (step + beam.dither) / steps));
    }
    return volume.extinction * sum / steps * (ends.y - ends.x) / (2 * beam.half_length);
}

/// Of all volumes along the beam: their extinction times their luminance where they are thick, and their extinction.
vec4 volumes_in(Beam beam, vec3 light) {
    vec4 sum = vec4(0);
    for (uint next = 0; next < params.volume_count; ++next) {
        FogVolumeRecord volume = params.volumes.at[safe_index(next, params.volume_count)];
        if (distance(volume.center, beam.middle) < volume.radius + beam.half_length) {
            sum += vec4(volume.albedo * light + volume.emission, 1) * mean_extinction(volume, beam);
        }
    }
    return sum;
}

#endif
