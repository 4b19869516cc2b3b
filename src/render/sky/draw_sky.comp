#version 460
// Draws the sky and its clouds behind the surfaces, and the air and any clouds in front of them.

#include "render/sky/params.h"
PARAMS(DrawSkyParams);

#include "render/common/air.glsl"
#include "render/sky/atmosphere.glsl"
#include "render/sky/cloud_shape.glsl"
#include "render/sky/cloud_texels.glsl"
#include "render/sky/night.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec3 backdrop(vec3 direction) {
    float pixel = params.view.pixel_scale.y * params.footprint;
    vec3 beyond = vec3(0);
    if (params.has_stars != 0) {
        beyond = star_luminance(params.to_stars * direction, params.view.pixel_scale.y);
    }
    float moon = disc_cover(direction, params.moon.toward, params.moon.radius, pixel);
    if (moon > 0) {
        beyond = mix(beyond, moon_luminance(params.moon, direction, params.to_stars), moon);
    }
    for (uint index = 0; index < params.sky.light_count; ++index) {
        SkyLight light = params.sky.lights.at[safe_index(index, params.sky.light_count)];
        float cover = disc_cover(direction, light.toward, light.disc_radius, pixel);
        if (cover > 0) {
            beyond += light.illuminance * (params.sky.unit * cover / (pi * square(light.disc_radius)));
        }
    }
    Atmosphere atmosphere = params.sky.atmosphere;
    if (atmosphere.transmittance.index != 0 && largest(beyond) > 0) {
        beyond *= transmittance_to_space(atmosphere, atmosphere.altitude, direction.y) *
                  saturate(0.5 + (direction.y - horizon_cosine(atmosphere.altitude)) / pixel);
    }
    return sky_luminance(params.sky.record, direction, pixel) + beyond;
}

/// From the four nearest texels, favouring those whose rays ended where the pixel's does.
vec4 clouds_at(ivec2 pixel, float end) {
    ivec2 last = textureSize(textures[params.cloud_color.index], 0) - 1;
    vec2 place = (vec2(pixel) + 0.5) / params.cloud_scale - 0.5;
    vec4 sum = vec4(0);
    float total = 0;
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 side = ivec2(corner & 1, corner >> 1);
        ivec2 texel = clamp(ivec2(floor(place)) + side, ivec2(0), last);
        vec2 weights = mix(1 - fract(place), fract(place), vec2(side));
        vec2 reach = load(params.cloud_reach, texel).xy;
        vec4 color = load(params.cloud_color, texel);
        float weight = weights.x * weights.y;
        if (!end_alike(reach.y, end)) {
            weight *= reach.y > end ? 1e-3 : 1e-6;
            color = mix(vec4(0, 0, 0, 1), color, saturate(end / max(reach.x, 1e-6) * 2 - 1.5));
        }
        sum += color * weight;
        total += weight;
    }
    return sum / total;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    float depth = load(params.depth, pixel).x;
    vec3 ahead = view_ray(pixel);
    vec3 direction = normalize(ahead);
    float end = distance_in_km(depth, ahead);
    bool is_clouded = false;
    if (params.cloud_color.index != 0) {
        CloudRay ray = cloud_ray(params.clouds.eye, direction);
        is_clouded = ray.start < min(ray.end, 1000 * end / params.clouds.thickness);
    }

    float exposure = params.pre_exposure.at[0];
    vec3 color;
    if (depth == 0 && params.view.is_orthographic == 0) {
        color = backdrop(direction) * exposure;
    } else if (depth > 0 && (is_clouded || is_veiled(params.sky.air, 1000 * end))) {
        Veil veil = veil_before(params.sky.air, direction, 1000 * end);
        color = load(params.shaded, pixel).rgb * veil.transmittance + veil.light * exposure;
    } else {
        return;
    }
    if (is_clouded) {
        vec4 clouds = clouds_at(pixel, end);
        color = color * clouds.a + clouds.rgb * (params.sky.unit * exposure);
    }
    store(params.color, pixel, vec4(clamp(mix(color, vec3(0), isnan(color)), 0, params.brightest), 1));
}
