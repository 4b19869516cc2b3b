#version 460
// Lights the opaque surfaces, and draws the sky behind them. FORWARD runs the materials and looks the
// shadows up here, in place of reading the G-buffer and the masks.

#include "render/lighting/params.h"
PARAMS(ShadeParams);

#if defined(FORWARD) || defined(EVERY_LIGHT) || defined(SIMPLE_LAMPS)
#define LAMP_SHADOWS
#endif
#if defined(FORWARD) || defined(EVERY_LIGHT)
#define SOFT_SHADOWS
#elif defined(LAMP_SHADOWS)
#define DEFERS_DETAIL
#endif
#ifdef FORWARD
#define TEXTURED
#define LAYERED
#include "render/common/decals.glsl"
#include "render/common/material.glsl"
#endif
#include "render/common/gbuffer.glsl"
#include "render/lighting/local_lights.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec3 backdrop(vec3 direction) {
    // All pixels of a parallel view look the same way, and one detail of the sky would fill them.
    if (params.view.is_orthographic != 0) {
        return blurred_sky_luminance(params.lighting.sky, direction, 0.6);
    }
    vec3 sum = sky_luminance(params.lighting.sky, direction, params.view.pixel_scale.y * params.footprint);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        if (distance(direction, sun.to_sun) < sun.disc_radius) {
            sum += sun.illuminance / (pi * square(sun.disc_radius));
        }
    }
    return sum;
}

vec3 masked_sun_lighting(Brdf brdf, ivec2 pixel, vec3 position) {
    vec3 sum = vec3(0);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        vec2 visibility = sun.shadow_mask.index != 0 ? load(sun.shadow_mask, pixel).xy : vec2(1);
        sum += reflect_light(brdf, sun.to_sun, visibility) * sunlight_at(sun, position);
    }
    return sum;
}

void main() {
    // Threads that run together share more lights in blocks of 8x4 pixels than in rows.
    uint thread = gl_LocalInvocationIndex;
    ivec2 own = ivec2(gl_WorkGroupID.xy * tile_side + uvec2(thread % 8 + thread / 128 * 8, thread / 8 % tile_side));
    ivec2 pixel = min(own, params.view.size - 1);
    float depth = load(params.gbuffer.depth, pixel).x;
    bool is_surface = depth > 0;
    bool is_mine = pixel == own;
#ifdef FORWARD
    uint id = load_bits(params.ids, pixel).x;
    is_surface = is_surface && is_in(params.instances, candidate_of(id).instance);
#ifdef HAS_SURFACE
    is_mine = is_mine && is_surface;
#else
    is_mine = is_mine && (is_surface || depth == 0);
#endif
#endif
    vec3 direction = normalize(view_ray(pixel));
    float z = linear_depth(depth);

    Brdf brdf;
    Receiver receiver;
    vec3 sum;
    if (is_surface) {
#ifdef FORWARD
        Surface surface = evaluate_material(locate(id, pixel));
        add_decals(surface, pixel, z, decal_words(pixel));
#else
        Surface surface = load_surface(params.gbuffer, pixel);
#endif
        brdf = brdf_of(surface, -direction);
        receiver = receiver_of(surface, pixel, z, true);
#ifdef FORWARD
        sum = sun_lighting(brdf, receiver);
#else
        sum = masked_sun_lighting(brdf, pixel, receiver.position);
#endif
        sum += indirect_lighting(brdf, surface, receiver, surface.base_color);
    } else {
        sum = backdrop(direction);
    }
    float backlight = largest(sum);
    add_local_lights(sum, is_surface, brdf, receiver);

    if (is_mine) {
        store(params.color, pixel, vec4(storable(sum * params.pre_exposure.at[0], params.brightest), 1));
    }
#ifdef DEFERS_DETAIL
    if (is_mine && params.deferred_lamps.index != 0) {
        store_bits(params.deferred_lamps, pixel, uvec4(deferred_lamps));
        if (deferred_lamps != 0) {
            store(params.backlight, pixel, vec4(backlight));
        }
    }
#endif
}
