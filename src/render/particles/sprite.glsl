// What a sprite shows at a point of the picture.
#ifndef GLOAM_PARTICLES_SPRITE_GLSL
#define GLOAM_PARTICLES_SPRITE_GLSL

#include "render/common/images.glsl"
#include "render/common/math.glsl"

/// From -1 to 1 within it, rightward and upward.
vec2 place_in(Sprite sprite, vec2 point) {
    return (point - sprite.center) * mat2(sprite.across, sprite.up);
}

vec4 sample_frame(SampledImage image, uvec2 grid, uint frame, vec2 within, float level) {
    vec2 at = (vec2(frame % grid.x, frame / grid.x % grid.y) + within) / vec2(grid);
    return textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(image.index)], samplers[0])), at, level);
}

/// Each frame fades into the next.
vec4 sample_book(SampledImage image, BookRecord book, Sprite sprite, vec2 place) {
    // Neither filtering nor a mipmap may bring in the frames beside it.
    float level = clamp(sprite.level, 0, log2(max(min(book.texels.x, book.texels.y), 1)));
    vec2 rim = min(exp2(ceil(level) - 1) / book.texels, 0.5);
    vec2 within = clamp(0.5 + place * vec2(0.5, -0.5), rim, 1 - rim);
    vec4 texel = sample_frame(image, book.grid, uint(sprite.frame), within, level);
    float past = fract(sprite.frame);
    return past > 0 ? mix(texel, sample_frame(image, book.grid, uint(sprite.frame) + 1, within, level), past) : texel;
}

/// Its colour and opacity, before the keys'.
vec4 sample_sprite(BookRecord book, Sprite sprite, vec2 place) {
    if (book.colors.index == 0) {
        return vec4(1, 1, 1, square(saturate(1 - dot(place, place))));
    }
    return max(abs(place.x), abs(place.y)) < 1 ? sample_book(book.colors, book, sprite, place) : vec4(0);
}

#endif
