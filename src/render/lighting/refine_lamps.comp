#version 460
// Adds the lamps whose shadows need a fine filter, which `shade` has left out. That filter needs so many registers
// that it would halve the speed of all other lights there.

#include "render/lighting/params.h"
PARAMS(RefineLampsParams);

#define LAMP_SHADOWS
#define SIMPLE_LAMPS
#define SOFT_SHADOWS
#define ADDS_DETAIL
#include "render/common/gbuffer.glsl"
#include "render/common/lights.glsl"

layout(local_size_x = refined_group_side, local_size_y = refined_group_side) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    uint lamps = is_inside(pixel, params.view.size) ? load_bits(params.deferred_lamps, pixel).x : 0;
    if (lamps == 0) {
        return;
    }
    Surface surface = load_surface(params.gbuffer, pixel);
    Receiver receiver = receiver_of(surface, pixel, linear_depth(load(params.gbuffer.depth, pixel).x), true);
    Brdf brdf = brdf_of(surface, -receiver.ray);
    float backlight = load(params.backlight, pixel).x;
    vec3 sum = vec3(0);
    while (lamps != 0) {
        for (uint lamp = take_bit(lamps); lamp < params.lamp_count; lamp += 32) {
            add_light(sum, backlight, params.lighting.clusters.lights.at[params.lamp_slots.at[lamp]], lamp + 1, brdf,
                      receiver);
        }
    }
    vec3 color = load(params.shaded, pixel).rgb + sum * params.pre_exposure.at[0];
    store(params.color, pixel, vec4(storable(color, params.brightest), 1));
}
