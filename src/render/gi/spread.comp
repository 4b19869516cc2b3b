#version 460
// Gives each pixel the light of the texels that lie on its surface, turned to its own normal.

#include "render/gi/params.h"
PARAMS(SpreadParams);

#include "render/common/ambience.glsl"
#include "render/common/gbuffer.glsl"
#include "render/gi/gathered.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

Guide own;
vec3 normal;
vec3 lobe;
mat3 sums = mat3(0); // diffuse and specular; the sky's share, and the weight

void add_texel(ivec2 texel, float share) {
    texel = clamp(texel, ivec2(0), params.grid.size - 1);
    uvec4 bits = load_bits(params.gathered, texel);
    if (bits.w == ~0U) {
        return;
    }
    Guide other = Guide(world_position(pixel_of(texel), uintBitsToFloat(bits.w)), unpack_direction(bits.z), 1);
    float width = texel_width(own.position);
    // With no texel on its surface, a thin thing takes the light of what is nearest.
    float nearness = 1e-3 / (1 + square(distance(other.position, own.position) / width));
    float weight = share * (likeness(own, other, 0.5 * width) + nearness);
    vec4 shape = unpackSnorm4x8(bits.y);
    vec3 light = unpack_light(bits.x) * weight;
    sums[0] += light * max(1 + 2 * dot(shape.xyz, normal - other.normal), 0.2);
    sums[1] += light * max(1 + 2 * dot(shape.xyz, lobe - other.normal), 0.2);
    sums[2].xy += vec2(shape.w, 1) * weight;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    float depth = is_inside(pixel, params.view.size) ? load(params.gbuffer.depth, pixel).x : 0;
    if (depth == 0) {
        return;
    }
    Surface surface = load_surface(params.gbuffer, pixel);
    own = Guide(world_position(pixel, linear_depth(depth)), surface.face_normal, 1);
    normal = surface.normal;
    lobe = lobe_direction(-normalize(view_ray(pixel)), normal, surface.roughness);

    vec2 place = vec2(pixel - params.grid.offset) / params.grid.stride;
    ivec2 first = ivec2(floor(place));
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = first + ivec2(corner & 1, corner >> 1);
        vec2 shares = 1 - abs(place - vec2(texel));
        add_texel(texel, shares.x * shares.y + 1e-3);
    }
    for (int index = 0; index < 16 && sums[2].y < 0.05; ++index) {
        add_texel(first + ivec2(index & 3, index >> 2) - 1, 0.01);
    }

    Ambience ambience = Ambience(vec3(0), vec3(0), 1);
    if (sums[2].y > 0) {
        ambience = Ambience(sums[0] / sums[2].y, sums[1] / sums[2].y, sums[2].x / sums[2].y);
    }
    if (ambience.sky > 0) {
        vec3 open_sky = blurred_sky_luminance(params.sky, normal, 1);
        ambience.diffuse = sums[2].y > 0 ? ambience.diffuse : open_sky;
        // The sky's own reflection is added later, with all its detail.
        vec3 blurred = mix(open_sky, blurred_sky_luminance(params.sky, lobe, 1), 0.5);
        ambience.specular = max(ambience.specular - ambience.sky * blurred, 0);
    }
    store_bits(params.ambience, pixel, pack_ambience(ambience));
}
