#version 460
// Gives each pixel the light of the texels that lie on its surface, turned to its own normal.

#include "render/gi/params.h"
PARAMS(SpreadParams);

#include "render/common/ambience.glsl"
#include "render/common/gbuffer.glsl"
#include "render/gi/gathered.glsl"

layout(local_size_x = tile_side, local_size_y = tile_side) in;

/// A texel, unpacked once for all the pixels that read it.
struct Texel {
    vec4 position; ///< And whether it has any light.
    vec4 normal;   ///< And the sky's share.
    vec4 light;    ///< And its gain along no direction.
    vec4 leaning;
};

/// Those under the tile, and two more on each side, at the least stride.
const int most_across = int(tile_side) / 2 + 4;
shared Texel texels[most_across * most_across];
ivec2 first_texel;

Guide own;
vec3 normal;
vec3 lobe;
mat3 sums = mat3(0); // diffuse and specular; the sky's share, and the weight

vec2 place_of(ivec2 pixel) {
    return (vec2(pixel - params.grid.offset) + 1e-3) / params.grid.stride;
}

Texel load_texel(ivec2 texel) {
    texel = clamp(texel, ivec2(0), params.grid.size - 1);
    uvec4 bits = load_bits(params.gathered, texel);
    bool is_lit = bits.w != ~0U;
    vec3 its_normal = unpack_direction(bits.z);
    vec4 shape = unpackSnorm4x8(bits.y);
    return Texel(vec4(world_position(pixel_of(texel), is_lit ? uintBitsToFloat(bits.w) : 0), is_lit),
                 vec4(its_normal, shape.w), vec4(unpack_light(bits.x), 1 - 2 * dot(shape.xyz, its_normal)),
                 vec4(2 * shape.xyz, 0));
}

/// All threads must call it.
void load_texels() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy * tile_side);
    first_texel = ivec2(floor(place_of(corner))) - 1;
    ivec2 last = ivec2(floor(place_of(corner + int(tile_side) - 1))) + 2;
    ivec2 thread = ivec2(gl_LocalInvocationID);
    if (all(lessThanEqual(first_texel + thread, last))) {
        texels[thread.y * most_across + thread.x] = load_texel(first_texel + thread);
    }
    barrier();
}

void add_texel(ivec2 at, float share, float width) {
    Texel texel = texels[(at.y - first_texel.y) * most_across + at.x - first_texel.x];
    vec3 gap = (texel.position.xyz - own.position) / width;
    // With no texel on its surface, a thin thing takes the light of what is nearest.
    float nearness = 1e-3 / (1 + dot(gap, gap));
    float weight = share * texel.position.w *
                   (likeness(own, Guide(texel.position.xyz, texel.normal.xyz, 1), 0.5 * width) + nearness);
    sums[0] += texel.light.rgb * (weight * max(texel.light.w + dot(texel.leaning.xyz, normal), 0.2));
    sums[1] += texel.light.rgb * (weight * max(texel.light.w + dot(texel.leaning.xyz, lobe), 0.2));
    sums[2].xy += vec2(texel.normal.w, 1) * weight;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID);
    float depth = is_inside(pixel, params.view.size) ? load(params.gbuffer.depth, pixel).x : 0;
    Surface surface = load_surface(params.gbuffer, min(pixel, params.view.size - 1));
    load_texels();
    if (depth == 0) {
        return;
    }
    own = Guide(world_position(pixel, linear_depth(depth)), surface.face_normal, 1);
    normal = surface.normal;
    lobe = lobe_direction(-normalize(view_ray(pixel)), normal, surface.roughness);

    float width = texel_width(own.position);
    vec2 place = place_of(pixel);
    ivec2 first = ivec2(floor(place));
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = first + ivec2(corner & 1, corner >> 1);
        vec2 shares = 1 - abs(place - vec2(texel));
        add_texel(texel, shares.x * shares.y + 1e-3, width);
    }
    for (int index = 0; index < 16 && sums[2].y < 0.05; ++index) {
        add_texel(first + ivec2(index & 3, index >> 2) - 1, 0.01, width);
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
