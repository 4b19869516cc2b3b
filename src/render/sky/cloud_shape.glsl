// Where the clouds are, and what a ray finds in them. Lengths are in thicknesses of the layer, and y is from its base.
// Needs `params.clouds`.
#ifndef GLOAM_SKY_CLOUD_SHAPE_GLSL
#define GLOAM_SKY_CLOUD_SHAPE_GLSL

#include "render/common/images.glsl"
#include "render/common/math.glsl"
#include "render/sky/params.h"

/// In metres: clouds fade out toward it.
const float cloud_reach = 120000;
/// How far within its outline a cloud has its full density.
const float cloud_edge = 0.045;
/// A ray this deep in cloud sees nothing more.
const float opaque_depth = 6;

struct CloudRay {
    vec3 origin;
    vec3 direction;
    float bend; ///< The planet curves away below it by this times the distance squared.
    float start;
    float end; ///< Not beyond `start` if it misses the layer.
};

/// The two distances at which a ray is at this height; if it never is, an empty span behind it.
vec2 crossings(CloudRay ray, float height) {
    float above = ray.origin.y - height;
    float discriminant = square(ray.direction.y) - 4 * ray.bend * above;
    if (discriminant <= 0) {
        return vec2(-1);
    }
    float root = -0.5 * (ray.direction.y + (ray.direction.y < 0 ? -1 : 1) * sqrt(discriminant));
    return vec2(min(root / ray.bend, above / root), max(root / ray.bend, above / root));
}

CloudRay cloud_ray(vec3 origin, vec3 direction) {
    float bend = max(1 - square(direction.y), 1e-6) * params.clouds.thickness / (2000 * planet_radius);
    CloudRay ray = CloudRay(origin, direction, bend, 0, 0);
    vec2 top = crossings(ray, 1);
    vec2 base = crossings(ray, 0);
    if (origin.y < 0) {
        bool is_grounded = direction.y < 0 && crossings(ray, -params.clouds.base).y > 0;
        ray.start = base.y;
        ray.end = is_grounded ? 0 : top.y;
    } else {
        ray.start = max(top.x, 0);
        ray.end = base.x >= 0 ? base.x : top.y;
    }
    ray.end = min(ray.end, cloud_reach / params.clouds.thickness);
    return ray;
}

vec3 point_on(CloudRay ray, float distance) {
    return ray.origin + distance * (ray.direction + vec3(0, ray.bend * distance, 0));
}

/// From about -0.6 to 0.4. The cube fits `repeats` times into the weather's period.
float billows_at(vec3 point, float repeats) {
    vec3 place = fract((point.xzy - vec3(0, 0, params.clouds.rise)) * (repeats / weather_period)) * billow_side;
    float slice = min(floor(place.z), billow_side - 1);
    float row = floor(slice / billow_slices_across);
    vec2 texel = vec2(slice - row * billow_slices_across, row) * (billow_side + 1) + place.xy + 0.5;
    vec2 pair = textureLod(BILINEAR(params.clouds.billows), texel / (billow_slices_across * (billow_side + 1)), 0).xy;
    return mix(pair.x, pair.y, place.z - slice) - 0.62;
}

/// Roughly how far a point lies within a cloud; below 0 outside. Each has a flat base and narrows to a heaped top.
float cloud_depth(vec3 point, bool is_detailed) {
    vec2 weather = look_up(params.clouds.weather, fract(point.xz / weather_period)).xy;
    float heaped = billows_at(point, 17);
    float excess = weather.x - params.clouds.threshold;
    float body = min(0.3 * excess / (1 + 0.25 * max(excess, 0)), 0.4);
    float narrowing = mix(0.8, 0.42, weather.y) * square(point.y) + 0.06 * square(saturate(1 - 6 * point.y));
    float depth = body - narrowing + mix(0.45, 0.8, saturate(2 * point.y)) * heaped;
    depth = min(depth, min(0.7 * (point.y - 0.04 + 0.12 * heaped), 0.97 - point.y + 0.1 * heaped));
    const float skin = 0.12;
    if (is_detailed && abs(depth) < skin) {
        // Turned inside out, billows are the shreds of a cloud's lower edge.
        float roundness = clamp(8 * point.y - 1.4, -1, 1);
        float detail = 0.16 * billows_at(point, 79) + 0.07 * roundness * billows_at(point, 251);
        depth += detail * saturate(3 - abs(depth) * (3 / skin));
    }
    // A billow that has left its cloud is only a wisp.
    depth = min(depth, depth * mix(0.12, 1, smoothstep(-0.1, 0.04, body - narrowing)));
    return depth;
}

/// The mean density where the depth runs evenly from one value to another.
float mean_density(float from, float to) {
    vec2 ends = vec2(from, to) / cloud_edge;
    vec2 ramp = saturate(ends);
    vec2 integral = ramp * (ends - ramp / 2);
    return abs(ends.y - ends.x) > 0.01 ? (integral.y - integral.x) / (ends.y - ends.x) : ramp.x;
}

struct CloudPath {
    float optical_depth;
    float middle; ///< The mean distance of what is seen.
    vec3 marks;   ///< The distances at which it reached three given optical depths; 0 for those that it did not.
};

/// Strides through clear air by the distance to the nearest cloud. The shortest step is `step.x` plus `step.y` times
/// the distance so far.
CloudPath march_clouds(CloudRay ray, vec2 step, int most_steps, bool is_detailed, float noise, vec3 marked_depths) {
    CloudPath path = CloudPath(0, 0, vec3(0));
    float distance = ray.start;
    float depth = cloud_depth(point_on(ray, distance), is_detailed);
    float passed = 1;
    float stretch = 0.05 + noise;
    float longest = max((ray.end - ray.start) / 12, step.x); // or a thin layer far away would be stepped over
    for (int left = most_steps; left > 0 && distance < ray.end && path.optical_depth < opaque_depth; --left) {
        // The last steps are hurried, rather than leave the layer half seen.
        float least = max(min(step.x + step.y * distance, longest), (ray.end - distance) / square(left));
        float span = min(max(least, -0.9 * depth) * stretch, ray.end - distance);
        float next = cloud_depth(point_on(ray, distance + span), is_detailed);
        if (max(depth, next) > 0) {
            float added = max(mean_density(depth, next) * span * params.clouds.extinction, 1e-9);
            float outline = depth / (depth - next);
            vec2 inside = distance + span * vec2(depth < 0 ? outline : 0, next < 0 ? outline : 1);
            vec3 shares = (marked_depths - path.optical_depth) / added;
            vec3 places = mix(vec3(inside.x), vec3(inside.y), depth < 0 ? sqrt(saturate(shares)) : shares);
            path.marks = mix(path.marks, places, lessThanEqual(abs(shares - 0.5), vec3(0.5)));
            path.optical_depth += added;
            float now_passed = exp(-path.optical_depth);
            path.middle += (passed - now_passed) * mix(inside.x, inside.y, min(0.5, 1 / added));
            passed = now_passed;
        }
        distance += span;
        depth = next;
        stretch = 1;
    }
    path.middle = passed < 0.9999 ? path.middle / (1 - passed) : ray.start;
    return path;
}

/// It reaches 0, since even a trace of a sun's disc would outshine the cloud.
float cloud_transmittance(CloudPath path) {
    float passed = saturate((exp(-path.optical_depth) - exp(-opaque_depth)) / (1 - exp(-opaque_depth)));
    return mix(passed, 1, smoothstep(0.6, 1, path.middle * params.clouds.thickness / cloud_reach));
}

#endif
