#version 460
// Makes each light relative to the camera, and finds the sphere around what it reaches.

#include "render/lighting/params.h"
PARAMS(PlaceLightsParams);

#include "render/common/math.glsl"
#include "render/common/records.glsl"

layout(local_size_x = lights_per_group) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= params.count) {
        return;
    }
    LightRecord light = params.records.at[index];
    vec3 position = relative_to(light.position, params.eye);
    float range = light.range;
    if (range == 0) {
        range = params.negligible_lux > 0
                    ? clamp(sqrt(largest(light.intensity) / params.negligible_lux), 1e-9, endless_range)
                    : endless_range;
    }
    params.lights.at[index] =
        PlacedLight(position, 1 / square(range), light.intensity, light.cone.x, light.direction, light.cone.y);
    uint lamp = search(params.lamp_slots, 0, params.lamp_count, index);
    params.lamps.at[index] = params.lamp_count > 0 && params.lamp_slots.at[lamp] == index ? lamp + 1 : 0;
    if (params.traced_count > 0 &&
        params.traced_slots.at[search(params.traced_slots, 0, params.traced_count, index)] == index) {
        params.lamps.at[index] = traced_lamp;
    }

    // Around a narrow cone the smallest sphere passes through the tip; around a wide one, it rests on the rim.
    float cosine = max(light.cos_outer, 0);
    vec2 shift_and_radius = square(cosine) > 0.5 ? vec2(0.5 / cosine) : vec2(cosine, sqrt(1 - square(cosine)));
    vec3 center = position + light.direction * (shift_and_radius.x * range);
    params.spheres.at[index] = vec4(center * params.view.to_world, shift_and_radius.y * range * 1.001);
}
