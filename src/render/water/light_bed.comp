#version 460
// Daylight that falls on what lies in water has come through it: it is dimmer, bluer, and focused by the ripples. Lamps
// and emission are left as they are. Shores are darker where the waves have wetted them.

#include "render/water/params.h"
PARAMS(LightBedParams);

#include "render/common/gbuffer.glsl"
#include "render/common/lights.glsl"
#include "render/water/optics.glsl"
#include "render/water/volume.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// By how much the ripples around `place` have narrowed a beam, `distance` below them.
float caustic(WaterRecord water, vec2 place, float distance, float pixel) {
    // Ripples that would focus much sooner have spread their light evenly again.
    const float sharpest_focus = 0.27;
    WaveSum sum = WaveSum(place, 0, vec2(0));
    vec3 bend = vec3(1, 1, 0);
    float variance = 0;
    for (int index = 0; index < ripple_count; ++index) {
        Wave wave = water.waves.at[wave_count + safe_index(index, ripple_count)];
        float lever = distance * (1 - 1 / water_ior) * wave.amplitude;
        float focus = lever * square(wave.frequency);
        float weight = saturate(2 - max(focus / sharpest_focus, 2 * wave.frequency * pixel));
        if (weight == 0) {
            break;
        }
        bend -= wave.number.xyx * wave.number.xyy * (lever * weight * sin(dot(wave.number, sum.place) + wave.phase));
        variance += square(focus * weight) / 2;
        sum = add_wave(sum, wave, weight);
    }
    const float blur = 0.2;
    float area = bend.x * bend.y - square(bend.z);
    // Bright lines are also narrow, which a lookup straight up cannot show. The divisor keeps the mean at 1.
    return sqrt((1 + square(blur)) / (square(area) + square(blur))) / (1 + 1.25 * variance / (1 + variance));
}

/// Of the daylight on a pixel, `depth` below the level: all of it, and what is left.
mat2x3 daylight(WaterRecord water, ivec2 pixel, float z, float depth) {
    Surface surface = load_surface(params.gbuffer, pixel);
    Receiver receiver = receiver_of(surface, pixel, z, true);
    Brdf brdf = brdf_of(surface, -receiver.ray);
    // The sky's light comes down at a slant.
    const float sky_path = 1.2;
    surface.emission = vec3(0);
    vec3 whole = indirect_lighting(brdf, surface, receiver, surface.base_color);
    vec3 left = whole * exp(-water.absorption * (sky_path * depth));
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        vec2 visibility = sun.shadow_mask.index != 0
                              ? load(sun.shadow_mask, pixel).xy
                              : sun_visibility(params.lighting.shadow_style, sun.shadow, receiver, brdf.layers);
        vec3 light = reflect_light(brdf, sun.to_sun, visibility) * sunlight_at(sun, receiver.position);
        float distance = depth / refracted_cosine(sun.to_sun.y, water_ior);
        vec3 passed = light * exp(-water.absorption * distance);
        if (water.caustics > 0 && depth > 0 && largest(passed) > 0.02 * largest(light)) {
            vec2 entry = receiver.position.xz + sun.to_sun.xz * (distance / water_ior);
            float width = receiver.pixel * inversesqrt(abs(dot(receiver.ray, receiver.normal)) + 0.01);
            passed *= mix(1, caustic(water, entry, distance, width), water.caustics);
        }
        whole += light;
        left += passed;
    }
    return mat2x3(whole, left);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(pixel, params.view.size)) {
        return;
    }
    vec4 color = load(params.dry, pixel);
    float depth = load(params.gbuffer.depth, pixel).x;
    float z = linear_depth(max(depth, 1e-20));
    vec3 position = world_position(pixel, z);
    uint found = 0;
    for (uint index = 0; index < params.waters.count && depth > 0; ++index) {
        WaterRecord water = water_at(index);
        // A pool's walls may lie right on its sides.
        vec3 own = position * axes_of(water);
        bool is_within = largest(max(water.low - own, own - water.high)) < 1e-3 * z * params.view.pixel_scale.y + 1e-3;
        found = is_within && found == 0 ? index + 1 : found;
    }
    if (found != 0) {
        WaterRecord water = water_at(max(found, 1) - 1);
        float below = water.level - position.y;
        mat2x3 light = daylight(water, pixel, z, max(below, 0));
        const float wet_darkening = 0.4;
        float wetness = water.reach > 0 ? 1 - smoothstep(0.5, 0.8, abs(below) / water.reach) : 0;
        vec3 kept = light[1] / max(light[0], 1e-30) * (1 - wet_darkening * wetness);
        // Rounding, layers and reflections must not leave a glow where no daylight reaches.
        vec3 share = light[0] * params.pre_exposure.at[0] / max(color.rgb, 1e-30);
        share = mix(saturate(share), vec3(1), smoothstep(0.7, 0.9, share));
        color.rgb = storable(color.rgb * mix(vec3(1), kept, share), params.brightest);
        store(params.wet, pixel, color);
    }
    store(params.behind, pixel, color);
}
