#version 460
// Finds where each pixel's ray first enters or leaves water. There is no mesh: the ray is marched against the waves.

#include "render/water/params.h"
PARAMS(TraceWaterParams);

#include "render/common/images.glsl"
#include "render/common/view.glsl"
#include "render/water/volume.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side / 2) in;

vec3 origin;
vec3 direction;

/// The width of a pixel, but no more than in a large picture.
float detail_at(float distance) {
    const float coarsest_angle = 1e-3;
    float pixel = params.view.pixel_scale.y;
    return params.view.is_orthographic != 0 ? pixel / 8 : distance * min(pixel, coarsest_angle);
}

/// Higher frequencies fade, up to twice this: such waves are a small part of a pixel high.
float top_frequency(float distance) {
    return 1 / (6 * detail_at(distance));
}

/// How far the ray is above the waves, and how fast that grows.
vec2 clearance(WaterRecord water, float distance) {
    vec3 point = origin + direction * distance;
    float fade = 1 / top_frequency(distance);
    WaveSum sum = WaveSum(point.xz, 0, vec2(0));
    for (int first = 0; first < wave_count; first += 4) {
        uint index = safe_index(first, wave_count - 3);
        if (water.reach == 0 || water.waves.at[index].frequency * fade > 2) {
            break;
        }
        [[unroll]] for (uint later = 0; later < 4; ++later) {
            Wave wave = water.waves.at[index + later];
            sum = add_wave(sum, wave, saturate(2 - wave.frequency * fade));
        }
    }
    return vec2(point.y - water.level - clamp(sum.height, -water.reach, water.reach),
                direction.y - dot(sum.slope, direction.xz));
}

/// The distance to the waves, or `end`. `side` is 1 for a ray that starts above them, and -1 for one below.
float march(WaterRecord water, float side, float start, float end) {
    const int most_steps = 40;
    float approach = -side * direction.y;
    float above = side * (origin.y - water.level);
    float level = approach > 0 ? above / approach : end;
    if (water.reach == 0) {
        return clamp(level, start, end);
    }
    float through = (above + 1.01 * (approach > 0 ? water.reach : -water.reach)) / signs(vec2(approach)).x /
                    max(abs(approach), 1e-12);
    float limit = min(end, through);
    float distance = approach > 0 ? max(start, (above - water.reach) / approach) : start;
    if (distance >= limit) {
        return end;
    }

    float steepness = sqrt(water.waves.at[0].variance) * length(direction.xz);
    float finest = water.waves.at[wave_count - 1].frequency;
    // Distances, with their clearances, on this side and the other.
    vec2 before = vec2(distance, 0);
    vec2 beyond = vec2(0);
    for (int step = 0; step < most_steps; ++step) {
        vec2 gap = side * clearance(water, distance);
        if (abs(gap.x) < min(0.1 * detail_at(distance), 0.01 * water.reach)) {
            return clamp(distance + (gap.y < -0.02 ? -gap.x / gap.y : 0), start, end);
        }
        before = gap.x > 0 ? vec2(distance, gap.x) : before;
        beyond = gap.x > 0 ? beyond : vec2(distance, gap.x);
        if (beyond.y < 0) {
            float newton = distance - gap.x / min(gap.y, -1e-9);
            float secant = mix(before.x, beyond.x, clamp(before.y / (before.y - beyond.y), 0.1, 0.9));
            distance = newton > before.x && newton < beyond.x ? newton : secant;
            if (beyond.x - before.x < detail_at(distance)) {
                break;
            }
        } else if (distance >= limit) {
            return end;
        } else {
            // As far as the waves could not rise to it if they curved up all the way, and ever bolder.
            float curvature = steepness * min(finest, top_frequency(distance)) + 1e-9;
            float root = sqrt(square(gap.y) + 2 * curvature * gap.x);
            float stride = gap.y < 0 ? 2 * gap.x / (root - gap.y) : (root + gap.y) / curvature;
            distance = min(distance + max(stride, detail_at(distance) * step * step / 4), limit);
        }
    }
    return min(beyond.y < 0 ? distance : max(distance, level), end);
}

uint axis_of(vec3 distances, float distance) {
    return distances.x == distance ? 0 : (distances.z == distance ? 2 : 1);
}

/// Shortens `nearest` if the ray enters or leaves this water before that.
void trace(uint index, float near, inout float nearest, inout Sighting sighting) {
    WaterRecord water = water_at(index);
    mat2x3 box = box_crossings(water, origin, direction);
    float start = max(largest(box[0]), near);
    float exit = smallest(box[1]);
    if (start > min(exit, nearest)) {
        return;
    }
    uint axis = axis_of(box[0], start);
    bool is_from_above = start > near && axis == 1 && direction.y < 0;
    bool is_below = !is_from_above && clearance(water, start).x < 0;
    if (is_below && start > near) {
        nearest = start;
        sighting = Sighting(index + 1, false, true, axis);
        return;
    }
    float end = min(exit, nearest);
    float distance = march(water, is_below ? -1 : 1, start, end);
    if (distance < end) {
        nearest = distance;
        sighting = Sighting(index + 1, is_below, true, through_waves);
    } else if (is_below) {
        sighting = Sighting(index + 1, true, exit < nearest, axis_of(box[1], exit));
        nearest = end;
    }
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float depth = load(params.opaque_depth, pixel).x;
    float stretch = length(view_ray(pixel));
    origin = world_position(pixel, 0);
    direction = view_ray(pixel) / stretch;
    float nearest = min(linear_depth(max(depth, 1e-20)) * stretch, endless_water / 10);

    Sighting sighting = Sighting(0, false, false, 0);
    for (uint index = 0; index < params.waters.count && !sighting.is_submerged; ++index) {
        trace(index, params.near_plane * stretch, nearest, sighting);
    }
    if (sighting.crosses) {
        float z = nearest / stretch;
        float term = params.view.is_orthographic != 0 ? z : 1 / z;
        depth = clamp((term - params.view.depth_terms.y) / params.view.depth_terms.x, max(depth, 1e-20), 1);
    }
    store_bits(params.sightings, pixel, uvec4(pack_sighting(sighting)));
    store(params.depth, pixel, vec4(depth));
    if (params.air_depth.index != 0) {
        store(params.air_depth, pixel, vec4(sighting.is_submerged ? 1 : depth));
    }
}
