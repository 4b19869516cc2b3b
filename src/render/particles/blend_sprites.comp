#version 460
// Lays a tile's sprites over the picture, nearest first, until nothing more can show. A thread has 2x2 pixels: where
// a sprite is much magnified it shades them once, and only their depths differ.

#include "render/particles/params.h"
PARAMS(BlendSpritesParams);

#include "render/common/scan.glsl"
#include "render/particles/dimming.glsl"
#include "render/particles/sprite.glsl"

layout(local_size_x = scan_size) in;

/// A pixel that passes less passes nothing.
const float least_passed = 1e-4;

/// All that the threads need of a sprite. Fetching many at once spares each the wait for memory.
struct Layer {
    Sprite sprite;
    Leaf leaf;
    SpriteLight light;
    float hides; ///< 0 if it is additive.
};

const uint layers_at_once = 64;
shared Layer layers[layers_at_once];
shared uvec2 boxes[layers_at_once];
shared uint listed[scan_size];
shared uint listed_count;
shared uint closed_threads;

ivec2 first_pixel;
vec4 surfaces;
mat4x3 sums = mat4x3(0);
vec4 passed = vec4(1);
// Weighted by the opacity that each sprite adds.
vec4 depth_sums = vec4(0);
vec4 square_sums = vec4(0);
vec4 restless_cover = vec4(0);
vec4 restless_light = vec4(0);

ivec2 pixel_at(int corner) {
    return first_pixel + ivec2(corner & 1, corner >> 1);
}

vec3 mean_light(SpriteLight light, vec2 point) {
    vec2 past = smoothstep(-0.3, 1.3, (point - light.low) * light.inverse_size);
    return mix(mix(unpack_light(light.corners.x), unpack_light(light.corners.y), past.x),
               mix(unpack_light(light.corners.z), unpack_light(light.corners.w), past.x), past.y);
}

/// Its luminance and opacity.
vec4 shade(uint layer, Sprite sprite, vec2 point) {
    vec2 place = place_in(sprite, point);
    Leaf leaf = layers[layer].leaf;
    if (!is_within(leaf, place)) {
        return vec4(0);
    }
    vec4 texel = sample_sprite(leaf, place);
    vec3 sum = unpack_light(sprite.emission) / emission_scale;
    if (sprite.light != unlit) {
        vec2 lean = leaf.normals.index != 0 ? 2 * sample_leaf(leaf.normals, leaf, place).xy - 1 : place;
        SpriteLight light = layers[layer].light;
        sum += mean_light(light, point) * max(1 + light.rightward.rgb * lean.x + light.upward.rgb * lean.y, 0.1);
    }
    return vec4(sum * texel.rgb, texel.a * sprite.opacity);
}

void blend(uint layer) {
    Sprite sprite = layers[layer].sprite;
    vec2 middle = vec2(first_pixel + 1);
    float z = sprite.z + sprite.z_slope * clamp(place_in(sprite, middle).y, -1, 1);
    vec4 shares = passed * saturate((surfaces - z) * sprite.inverse_softness);
    if (shares == vec4(0)) {
        return;
    }
    const float least_coarse_radius = 96;
    bool is_coarse = dot(sprite.across, sprite.across) < 1 / square(least_coarse_radius) && sprite.level < -0.5;
    vec4 shaded = shade(layer, sprite, is_coarse ? middle : middle - 0.5);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        if (corner > 0 && !is_coarse) {
            shaded = shade(layer, sprite, vec2(pixel_at(corner)) + 0.5);
        }
        shares[corner] *= shaded.a;
        sums[corner] += shaded.rgb * shares[corner];
        restless_light[corner] += largest(shaded.rgb) * shares[corner] * sprite.restlessness;
    }
    shares *= layers[layer].hides;
    passed -= shares;
    passed *= step(least_passed, passed);
    depth_sums += shares * z;
    square_sums += shares * (z * z);
    restless_cover += shares * sprite.restlessness;
}

void fetch_layer(uint layer, uint index) {
    Sprite sprite = params.sprites.at[index];
    layers[layer] = Layer(sprite, open_book(params.looks.at[sprite.look].book, sprite),
                          params.lights.at[sprite.light != unlit ? sprite.light : 0],
                          float(params.looks.at[sprite.look].is_additive == 0));
    boxes[layer] = params.boxes.at[index];
}

/// All threads must call it. False once nothing more can show in the tile.
bool blend_listed(uint count) {
    for (uint first = 0; first < count; first += layers_at_once) {
        uint fetched = min(count - first, layers_at_once);
        if (gl_LocalInvocationIndex < fetched) {
            fetch_layer(gl_LocalInvocationIndex, listed[first + gl_LocalInvocationIndex]);
        }
        barrier();
        bool was_open = passed != vec4(0);
        for (uint layer = 0; layer < fetched && was_open; ++layer) {
            ivec4 box = ivec4(boxes[layer].xxyy >> uvec4(0, 16, 0, 16) & 0xFFFF);
            if (all(lessThanEqual(box.xy, first_pixel + 1)) && all(greaterThanEqual(box.zw, first_pixel))) {
                blend(layer);
            }
        }
        if (was_open && passed == vec4(0)) {
            atomicAdd(closed_threads, 1);
        }
        barrier();
        if (closed_threads == scan_size) {
            return false;
        }
    }
    return true;
}

/// All threads must call it.
void blend_tile() {
    uint words = divide_up(params.queue.at[0].count, 32);
    uvec2 slabs = (gl_WorkGroupID.xy + uvec2(0, params.grid.tiles.x)) * params.grid.words;
    bool is_open = true;
    for (uint done = 0; done < words && is_open; done += scan_size) {
        uint word = done + gl_LocalInvocationIndex;
        uint mask = word < words ? params.masks.at[slabs.x + word] & params.masks.at[slabs.y + word] : 0;
        uint place = sum_before(bitCount(mask));
        if (is_last_thread()) {
            listed_count = place + bitCount(mask);
        }
        barrier();
        for (int left = int(listed_count); left > 0 && is_open; left -= int(scan_size), place -= scan_size) {
            while (mask != 0 && place < scan_size) {
                listed[place++] = word * 32 + take_bit(mask);
            }
            barrier();
            is_open = blend_listed(min(left, scan_size));
        }
    }
}

void finish(int corner) {
    ivec2 pixel = pixel_at(corner);
    float opacity = 1 - passed[corner];
    vec4 cover = vec4(0);
    if (opacity > 0 || sums[corner] != vec3(0)) {
        float z = opacity > 0 ? min(depth_sums[corner] / opacity, surfaces[corner]) : 0;
        float deviation = opacity > 0 ? sqrt(max(square_sums[corner] / opacity - z * z, 0)) : 0;
        // Each sprite is dimmed already. What the air adds in front of them is taken once, at their mean depth.
        vec3 added = sums[corner] + (opacity > 0 ? veil_at(pixel, z).light * opacity : vec3(0));
        float exposure = params.pre_exposure.at[0];
        vec3 color = storable(added * exposure + passed[corner] * load(params.behind, pixel).rgb, params.brightest);
        store(params.color, pixel, vec4(color, 1));
        float restless = max(restless_cover[corner], restless_light[corner] * exposure / max(largest(color), 1e-30));
        cover = min(vec4(saturate(8 * restless), opacity, z, deviation), 65000);
    }
    store(params.cover, pixel, cover);
}

void main() {
    // Threads that run together keep to a small block, which fewer sprites touch.
    uint thread = gl_LocalInvocationIndex;
    uvec2 block = uvec2(thread % 8 + thread / 128 * 8, thread / 8 % 16);
    first_pixel = ivec2(gl_WorkGroupID.xy * sprite_tile_side + 2 * block);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) { surfaces[corner] = surface_z(pixel_at(corner)); }
    if (thread == 0) {
        closed_threads = 0;
    }
    blend_tile();
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        if (is_inside(pixel_at(corner), params.view.size)) {
            finish(corner);
        }
    }
}
