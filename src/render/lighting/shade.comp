#version 460
// Lights the G-buffer, and draws the sky behind it.

#include "render/lighting/params.h"
PARAMS(ShadeParams);

#include "render/common/sky.glsl"
#include "render/lighting/local_lights.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

vec3 backdrop(vec3 direction) {
    vec3 sum = sky_luminance(params.sky, direction);
    // All pixels of a parallel view look the same way, and a disc would fill them.
    for (uint index = 0; index < params.sun_count && params.view.is_orthographic == 0; ++index) {
        SunRecord sun = params.suns.at[safe_index(index, params.sun_count)];
        if (distance(direction, sun.to_sun) < sun.disc_radius) {
            sum += sun.illuminance / (pi * square(sun.disc_radius));
        }
    }
    return sum;
}

vec3 sun_lighting(Brdf brdf, ivec2 pixel) {
    vec3 sum = vec3(0);
    for (uint index = 0; index < params.sun_count; ++index) {
        SunRecord sun = params.suns.at[safe_index(index, params.sun_count)];
        float visibility = sun.shadow_mask.index != 0 ? load(sun.shadow_mask, pixel).x : 1;
        sum += reflect_light(brdf, sun.to_sun) * sun.illuminance * visibility;
    }
    return sum;
}

vec3 indirect_lighting(Brdf brdf, Surface surface) {
    vec3 sum = params.ambient * surface.base_color;
    if (params.sky_lights != 0) {
        // A rough surface's lobe leans from the mirror direction toward the normal.
        vec3 reflection = mix(reflect(-brdf.to_eye, brdf.normal), brdf.normal, square(surface.roughness));
        sum += reflect_surroundings(
            brdf, blurred_sky_luminance(params.sky, brdf.normal, 1),
            blurred_sky_luminance(params.sky, normalize_or(reflection, brdf.normal), surface.roughness));
    }
    return sum * surface.occlusion;
}

void main() {
    ivec2 pixel = min(ivec2(gl_GlobalInvocationID), params.view.size - 1);
    float depth = load(params.gbuffer.depth, pixel).x;
    bool is_surface = depth > 0;
    vec3 direction = normalize(view_ray(pixel));
    float z = linear_depth(depth);

    Brdf brdf;
    vec3 sum;
    if (is_surface) {
        Surface surface = load_surface(params.gbuffer, pixel);
        brdf = make_brdf(surface, -direction, params.brdf_table, params.multiscatter != 0);
        sum = surface.emission + indirect_lighting(brdf, surface) + sun_lighting(brdf, pixel);
    } else {
        sum = backdrop(direction);
    }
    sum += local_lighting(is_surface, brdf, world_position(pixel, z), z);

    if (pixel == ivec2(gl_GlobalInvocationID)) {
        // No NaN or infinity may reach the images that later frames read.
        vec3 exposed = mix(sum * params.pre_exposure.at[0], vec3(0), isnan(sum));
        store(params.color, pixel, vec4(clamp(exposed, 0, params.brightest), 1));
    }
}
