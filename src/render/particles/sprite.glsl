// What a sprite shows at a point of the picture.
#ifndef GLOAM_PARTICLES_SPRITE_GLSL
#define GLOAM_PARTICLES_SPRITE_GLSL

#include "render/common/images.glsl"
#include "render/common/math.glsl"

/// From -1 to 1 within it, rightward and upward.
vec2 place_in(Sprite sprite, vec2 point) {
    return (point - sprite.center) * mat2(sprite.across, sprite.up);
}

/// Where a sprite's flip-book is open: at two frames, of which the first fades into the second.
struct Leaf {
    vec4 middles;
    vec2 half_size;
    vec2 reach; ///< Short of 1, so that neither filtering nor a mipmap brings in the frames beside it.
    float level;
    float fade;
    SampledImage colors;
    SampledImage normals;
};

Leaf open_book(BookRecord book, Sprite sprite) {
    uvec2 frames = uint(sprite.frame) + uvec2(0, 1);
    vec4 middles = (vec4(frames % book.grid.x, frames / book.grid.x % book.grid.y).xzyw + 0.5) / vec4(book.grid.xyxy);
    vec2 texels = max(book.texels, 1);
    float level = clamp(sprite.level, 0, log2(min(texels.x, texels.y)));
    return Leaf(middles, vec2(0.5, -0.5) / vec2(book.grid), saturate(1 - exp2(ceil(level)) / texels), level,
                fract(sprite.frame), book.colors, book.normals);
}

vec4 sample_leaf(SampledImage image, Leaf leaf, vec2 place) {
    vec4 at = leaf.middles + (clamp(place, -leaf.reach, leaf.reach) * leaf.half_size).xyxy;
#define FRAME(at)                                                                                                      \
    textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(image.index)], samplers[0])), at, leaf.level)
    return mix(FRAME(at.xy), FRAME(at.zw), leaf.fade);
#undef FRAME
}

bool is_within(Leaf leaf, vec2 place) {
    return leaf.colors.index == 0 ? dot(place, place) < 1 : max(abs(place.x), abs(place.y)) < 1;
}

/// Its colour and opacity, before the keys', at a place within it.
vec4 sample_sprite(Leaf leaf, vec2 place) {
    return leaf.colors.index == 0 ? vec4(1, 1, 1, square(1 - dot(place, place)))
                                  : sample_leaf(leaf.colors, leaf, place);
}

#endif
