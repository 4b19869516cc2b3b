#version 460
// A dome of the clear sky and the ground below it, or with SLICES domes of the air up to each of several distances.

#include "render/sky/params.h"
PARAMS(MarchAirParams);

#include "render/common/air.glsl"
#include "render/sky/atmosphere.glsl"

layout(local_size_x = ray_tile_side, local_size_y = ray_tile_side) in;

#ifdef SLICES
const int steps = 10;
#else
const int steps = 24;
#endif
/// Of the light that falls on a cloud, what comes out below it.
const float through_clouds = 0.25;

/// The light of one source at a point.
struct Arrival {
    vec3 direct;  ///< Illuminance.
    vec3 diffuse; ///< Mean luminance.
};

Arrival arrival_at(float altitude, float cosine) {
    Atmosphere atmosphere = params.sky.atmosphere;
    vec3 direct = direct_share(atmosphere, altitude, cosine);
    vec3 diffuse = scattered_luminance(atmosphere, altitude, cosine);
    float shaded = atmosphere.overcast * saturate(3 - 2 * altitude / atmosphere.cloud_base);
    vec3 greyed = through_clouds * (diffuse + direct * saturate(cosine) / (2 * pi));
    return Arrival(direct * (1 - shaded), mix(diffuse, greyed, shaded));
}

/// What the air within `whole` km and, if the ray ends there, the ground do with one lux from a light.
Veil march(vec3 direction, float whole, bool is_grounded, vec3 to_light) {
    Atmosphere atmosphere = params.sky.atmosphere;
    float alignment = dot(direction, to_light);
    float gas_phase = 3 / (16 * pi) * (1 + square(alignment));
    float haze_phase = mix(droplet_phase(alignment, 0.6), droplet_phase(alignment, 0.85), 0.4);
    Veil veil = Veil(vec3(0), vec3(1));
    [[unroll]] for (int step = 0; step < steps; ++step) {
        // Short steps at the end where the air is dense.
        float share = (step + 0.5) / steps;
        float from_dense_end = is_grounded ? 1 - share : share;
        float distance = whole * (is_grounded ? 1 - square(from_dense_end) : square(from_dense_end));
        float span = 2 * from_dense_end * whole / steps;
        float reached = altitude_along(atmosphere.altitude, direction.y, distance);
        Medium medium = medium_at(atmosphere, reached);
        Arrival light =
            arrival_at(reached, light_cosine_along(atmosphere.altitude, direction, distance, reached, to_light));
        vec3 scattered = light.direct * (medium.gas * gas_phase + medium.haze * haze_phase) +
                         light.diffuse * (medium.gas + medium.haze);
        vec3 through = exp(-medium.extinction * span);
        veil.light += veil.transmittance * scattered * step_weight(medium.extinction, span, through);
        veil.transmittance *= through;
    }
    if (is_grounded) {
        float cosine = light_cosine_along(atmosphere.altitude, direction, whole, 0, to_light);
        Arrival light = arrival_at(0, cosine);
        veil.light += veil.transmittance * atmosphere.ground * (light.direct * saturate(cosine) / pi + light.diffuse);
    }
    return veil;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID);
    if (!is_inside(texel, params.size)) {
        return;
    }
    Atmosphere atmosphere = params.sky.atmosphere;
    vec3 direction = dome_direction(vec2(texel) / vec2(params.size - 1));
#ifdef SLICES
    // A scene may reach below y = 0, so these rays go on through the ground.
    bool is_grounded = false;
    float whole =
        min(air_slice_distance(gl_GlobalInvocationID.z) / 1000, distance_to_space(atmosphere.altitude, direction.y));
    texel.y += int(gl_GlobalInvocationID.z) * params.size.y;
#else
    bool is_grounded = direction.y < horizon_cosine(atmosphere.altitude);
    float whole = distance_through_air(atmosphere.altitude, direction.y);
#endif

    Veil sum = Veil(vec3(0), vec3(1));
    // With no light, a black one still finds the transmittance.
    for (uint index = 0; index < max(params.sky.light_count, 1); ++index) {
        SkyLight light = params.sky.lights.at[safe_index(index, params.sky.light_count)];
        Veil veil = march(direction, whole, is_grounded, light.toward);
        sum = Veil(sum.light + veil.light * light.illuminance, veil.transmittance);
    }
    vec3 glow = night_glow / params.sky.unit;
    sum.light += glow * (1 - sum.transmittance);
#ifdef SLICES
    store(params.transmittance, texel, vec4(sum.transmittance, 0));
#else
    sum.light += glow * sum.transmittance * (is_grounded ? atmosphere.ground : 1);
#endif
    store(params.light, texel, vec4(min(sum.light, 6e4), 0));
}
