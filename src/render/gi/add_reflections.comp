#version 460
// Averages the reflected rays over neighbours and frames, and puts them in place of what shading took a mirror to see.

#include "render/gi/params.h"
PARAMS(ReflectParams);

#include "render/common/lights.glsl"
#include "render/common/sampling.glsl"
#include "render/gi/mirror.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// The mean of the rays around, and their spread.
mat2x3 neighbours_light(ivec2 pixel, Mirror own) {
    const int taps = 10;
    float radius = 1 + params.view.size.y * 0.06 * square(own.roughness);
    float angle = 2 * pi * shift_at(ivec3(pixel, params.frame)).x;
    vec2 direction = vec2(cos(angle), sin(angle));
    float width = params.view.pixel_scale.y * (params.view.is_orthographic != 0 ? 1 : linear_depth(own.depth));
    vec3 sum = unpack_light(load_bits(params.rays, pixel).x);
    vec3 low = sum;
    vec3 high = sum;
    float total = 1;
    for (int tap = 0; tap < taps; ++tap) {
        ivec2 at = pixel + ivec2(round(direction * (radius * sqrt((tap + 1.0) / taps))));
        direction = next_direction(direction);
        Mirror other;
        if (find_mirror(at, other) &&
            abs(dot(other.position - own.position, own.surface.face_normal)) < radius * width) {
            vec3 light = unpack_light(load_bits(params.rays, at).x);
            float weight = saturate(1 - distance(other.normal, own.normal) / (square(own.roughness) + 1e-4)) *
                           saturate(1 - 8 * abs(other.roughness - own.roughness)) * saturate(10 * own.roughness - 0.5);
            sum += light * weight;
            total += weight;
            low = min(low, light);
            high = max(high, light);
        }
    }
    return mat2x3(sum / total, high - low);
}

vec3 with_past(Mirror mirror, mat2x3 present) {
    vec4 clip = params.to_past_clip * vec4(mirror.position, 1);
    if (params.past.index == 0 || !all(lessThan(abs(clip.xy), clip.ww))) {
        return present[0];
    }
    uint bits = load_bits(params.past, ivec2((clip.xy / clip.w * 0.5 + 0.5) * vec2(params.view.size))).x;
    // A sharp reflection moves with the eye, not with its surface, and needs no past.
    float kept = bits == 0 ? 0 : 0.9 * saturate(10 * mirror.roughness - 0.5);
    return mix(present[0], clamp(unpack_light(bits), present[0] - present[1], present[0] + present[1]), kept);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    Mirror mirror;
    if (!find_mirror(pixel, mirror)) {
        if (is_inside(pixel, params.view.size)) {
            store_bits(params.result, pixel, uvec4(0));
        }
        return;
    }
    vec3 light = with_past(mirror, neighbours_light(pixel, mirror));
    store_bits(params.result, pixel, uvec4(pack_light(light)));

    Surface surface = mirror.surface;
    Brdf brdf = brdf_of(surface, mirror.to_eye);
    Ambience ambience = ambience_of(pixel, mirror);
    vec3 assumed =
        mirror.is_coat ? coat_reflection(brdf, ambience) : base_reflection(brdf, surface.roughness, ambience);
    vec3 share = mirror.is_coat ? vec3(brdf.coat_fresnel) : specular_albedo(brdf);
    share *= surface.occlusion * traced_share(mirror);
    vec3 sum = load(params.radiance, pixel).rgb + share * (light - assumed) * params.pre_exposure.at[0];
    store(params.color, pixel, vec4(storable(sum, params.brightest), 1));
}
