// What fog does to the light on its way to the eye. Needs what lights.glsl does.
#ifndef GLOAM_COMMON_FOG_GLSL
#define GLOAM_COMMON_FOG_GLSL

#define FOG params.lighting.fog

#include "render/common/lights.glsl"

/// How far ahead the sky counts as being.
const float sky_depth = 1e12;

/// A pixel's line of sight.
struct Sight {
    vec3 origin;    ///< At z = 0.
    vec3 direction; ///< Of unit length.
    float stretch;  ///< Metres along it for each metre ahead.
};

Sight sight_of(ivec2 pixel) {
    vec3 ray = view_ray(pixel);
    float stretch = length(ray);
    return Sight(world_position(pixel, 0), ray / stretch, stretch);
}

vec3 point_on(Sight sight, float z) {
    return sight.origin + sight.direction * (z * sight.stretch);
}

float depth_ahead(float depth) {
    return depth > 0 ? min(linear_depth(depth), sky_depth) : sky_depth;
}

/// 1 - exp(-x), without losing the digits of a small x.
float opacity_of(float optical_depth) {
    return optical_depth < 0.01 ? optical_depth * (1 - 0.5 * optical_depth) : 1 - exp(-optical_depth);
}

/// Of the height fog between two depths, in closed form.
float optical_depth(Sight sight, float from, float to) {
    float span = (to - from) * sight.stretch;
    // Heights are in falloffs above the level at which it starts to thin.
    float first = (point_on(sight, from).y - FOG.height) * FOG.inverse_falloff;
    float slope = sight.direction.y * FOG.inverse_falloff;
    float low = min(first, first + slope * span);
    float high = max(first, first + slope * span);
    float steepness = max(abs(slope), 1e-20);
    float below = high <= 0 ? span : max(-low, 0) / steepness;
    float above = high <= 0 ? 0 : (low >= 0 ? span : high / steepness);
    return FOG.extinction * (below + exp(-max(low, 0)) * opacity_of(above * steepness) / steepness);
}

/// Henyey and Greenstein's, for light that is turned by an angle with this cosine.
float phase(float cosine) {
    return droplet_phase(cosine, FOG.anisotropy);
}

/// What white fog scatters to an eye that looks this way, if nothing hides the sky from it.
vec3 scattered_sky(vec3 direction) {
    // A matte surface keeps 2/3 of the first band of harmonics, and the phase function g.
    return max(mix(sky_around(-direction, 1), sky_around(direction, 1), 0.5 + 0.75 * FOG.anisotropy), 0);
}

float slice_start(float slice) {
    return FOG.grid.start + FOG.grid.base * (exp2(slice * FOG.grid.growth) - 1);
}

ivec2 froxel_texel(ivec2 size, ivec2 column, int slice) {
    return column + ivec2(slice % fog_slices_per_row, slice / fog_slices_per_row) * size;
}

/// The pixel that a column looks through, where it can.
ivec2 middle_pixel(ivec2 column, int stride) {
    return min(column * stride + stride / 2, params.view.size - 1);
}

/// `column` may lie between columns.
vec4 sample_slice(SampledImage image, ivec2 size, vec2 column, int slice) {
    // Just inside, so that rounding brings in nothing of the slice next to it.
    vec2 inside = min(max(column + 0.5, 0.502), vec2(size) - 0.502);
    return textureLod(
        BILINEAR(image),
        (inside + vec2(froxel_texel(size, ivec2(0), slice))) / vec2(textureSize(textures[image.index], 0)), 0);
}

/// At a slice's near and far ends.
mat2x4 sums_around(SampledImage sums, vec2 column, int slice) {
    return mat2x4(sample_slice(sums, FOG.grid.size, column, max(slice - 1, 0)) * float(slice > 0),
                  sample_slice(sums, FOG.grid.size, column, slice));
}

/// The eye gets `added + passed * behind`.
struct Haze {
    vec3 added; ///< In cd/m2.
    float passed;
};

/// The grid gives the fog's mean colour. Its opacity is the pixel's own, so thin layers stay sharp.
Haze haze_in_grid(ivec2 pixel, float z, float height_depth) {
    FogGrid grid = FOG.grid;
    int slice = min(int(log2(max(z - grid.start, 0) / grid.base + 1) / grid.growth), grid.slices - 1);
    float from = slice_start(slice);
    float share = clamp((z - from) / (slice_start(slice + 1) - from), 1e-4, 1);
    vec2 column = vec2(pixel - grid.stride / 2) / grid.stride;
    mat2x4 sums = sums_around(FOG.sums, column, slice);
    mat2x4 volumes = FOG.volume_sums.index != 0 ? sums_around(FOG.volume_sums, column, slice) : mat2x4(0);
    float thickness = height_depth + mix(volumes[0].x, volumes[1].x, share);
    // The front of a thick slice hides its back.
    float of_slice = max(log(max(1 - sums[0].a, 1e-7) / max(1 - sums[1].a, 1e-7)), volumes[1].x - volumes[0].x);
    vec4 sum = mix(sums[0], sums[1], of_slice > 0.01 ? opacity_of(of_slice * share) / opacity_of(of_slice) : share);
    return Haze(sum.rgb / max(sum.a, 1e-30) * opacity_of(thickness), exp(-thickness));
}

/// Of the height fog along any line, with no shadows or lamps.
Haze haze_along(Sight sight, float from, float to) {
    if (FOG.is_on == 0 || to <= from) {
        return Haze(vec3(0), 1);
    }
    vec3 light = params.lighting.ambient + scattered_sky(sight.direction);
    for (uint index = 0; index < params.lighting.sun_count; ++index) {
        SunRecord sun = sun_at(index);
        light += mean_sunlight(sun) * phase(dot(sun.to_sun, sight.direction));
    }
    float thickness = optical_depth(sight, from, to);
    return Haze((FOG.albedo * light + FOG.emission) * opacity_of(thickness), exp(-thickness));
}

/// The one way to the fog between the eye and a point `z` ahead in a pixel, whatever `fog.mode` is. The point must not
/// be behind that pixel's opaque surface.
Haze fog_before(ivec2 pixel, float z) {
    Haze haze = Haze(vec3(0), 1);
    if (FOG.is_on == 0) {
        return haze;
    }
    Sight sight = sight_of(pixel);
    float reached = params.view.is_orthographic != 0 ? FOG.grid.start : 0;
    if (FOG.grid.slices > 0) {
        float end = min(z, slice_start(FOG.grid.slices));
        haze = haze_in_grid(pixel, end, optical_depth(sight, reached, end));
        reached = end;
    }
    Haze rest = haze_along(sight, reached, z);
    return Haze(haze.added + rest.added * haze.passed, haze.passed * rest.passed);
}

#endif
