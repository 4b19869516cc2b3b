#include <gloam/builtin.h>
#include <gloam/procedural.h>

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace gloam::materials {
namespace {

using procedural::hash, procedural::noise, procedural::paint, procedural::pattern_size, procedural::Texel;

/// A point of one block in courses that are laid along U.
struct Block {
    float inset; ///< Metres from its nearest edge.
    float lot;   ///< From 0 to 1, and the same all over the block.
    float other_lot;
};

/// `stagger` is how far, as a share of a block, each course strays at random from a bond of halves.
Block block_at(glm::vec2 uv, glm::ivec2 counts, float stagger) {
    const int row = static_cast<int>(uv.y * static_cast<float>(counts.y));
    const glm::vec2 point =
        (uv * glm::vec2(counts)) + glm::vec2((0.5F * static_cast<float>(row % 2)) + (stagger * hash(row, 7)), 0);
    const int column = static_cast<int>(point.x) % counts.x;
    const glm::vec2 to_edge = (0.5F - glm::abs(glm::fract(point) - 0.5F)) * pattern_size / glm::vec2(counts);
    return {std::min(to_edge.x, to_edge.y), hash(column, row), hash(row + 100, column)};
}

/// Rounds a block's edge down into a joint of that half width and depth.
Texel jointed(const Texel& face, float inset, const glm::vec3& mortar, float half_width, float depth) {
    const float cover = glm::smoothstep(0.6F * half_width, 1.3F * half_width, inset);
    return {.color = glm::mix(mortar, face.color, cover),
            .roughness = glm::mix(0.95F, face.roughness, cover),
            .height = (face.height + depth) * glm::smoothstep(0.3F * half_width, 2.2F * half_width, inset)};
}

Texel brick_texel(glm::vec2 uv) {
    const Block block = block_at(uv, {8, 24}, 0.08F);
    const float grain = noise(uv, 32);
    const glm::vec3 fired = glm::mix(glm::vec3(0.27, 0.085, 0.05), {0.47, 0.2, 0.1}, block.lot);
    const glm::vec3 clay = glm::mix(fired, {0.16, 0.09, 0.075}, glm::smoothstep(0.8F, 1.0F, block.other_lot));
    return jointed({.color = clay * (1 + (0.35F * grain) + (0.15F * noise(uv, 4))),
                    .roughness = 0.8F + (0.1F * grain),
                    .height = (0.0025F * grain) + (0.005F * block.other_lot)},
                   block.inset + (0.003F * noise(uv + 0.5F, 24)), glm::vec3(0.42, 0.38, 0.32) * (1 + (0.3F * grain)),
                   0.007F, 0.016F);
}

Texel ashlar_texel(glm::vec2 uv) {
    const Block block = block_at(uv, {3, 6}, 0.3F);
    const float grain = noise(uv + block.lot, 16);
    const glm::vec3 stone = glm::mix(glm::vec3(0.44, 0.37, 0.27), {0.58, 0.52, 0.41}, block.lot);
    return jointed({.color = stone * (1 + (0.22F * grain) + (0.12F * noise(uv, 3))),
                    .roughness = 0.85F,
                    .height = (0.006F * grain) + (0.008F * block.other_lot)},
                   block.inset + (0.006F * noise(uv + 0.5F, 12)), {0.27, 0.23, 0.18}, 0.009F, 0.018F);
}

Texel paving_texel(glm::vec2 uv) {
    const Block block = block_at(uv, {3, 4}, 0.4F);
    const float wear = noise(uv + block.lot, 8);
    const glm::vec3 stone = glm::mix(glm::vec3(0.26, 0.25, 0.23), {0.4, 0.36, 0.3}, block.lot);
    return jointed({.color = stone * (1 + (0.25F * wear) + (0.1F * noise(uv, 48))),
                    .roughness = 0.62F + (0.2F * wear),
                    .height = 0.003F * wear},
                   block.inset + (0.005F * noise(uv + 0.5F, 14)), {0.11, 0.1, 0.075}, 0.008F, 0.008F);
}

Texel plank_texel(glm::vec2 uv) {
    const Block board = block_at(uv, {1, 12}, 1);
    const float rings = (uv.y * 90) + (2.5F * noise(uv + board.lot, 3));
    const float figure = std::abs((2 * glm::fract(rings)) - 1);
    const float fibres = noise({uv.x + board.lot, uv.y * 16}, 4);
    const glm::vec3 wood = glm::mix(glm::vec3(0.2, 0.105, 0.045), {0.36, 0.21, 0.1}, board.lot);
    return jointed({.color = wood * (0.85F + (0.25F * figure) + (0.3F * fibres)),
                    .roughness = 0.55F + (0.15F * fibres),
                    .height = 0.0006F * (figure + fibres)},
                   board.inset, {0.025, 0.015, 0.01}, 0.003F, 0.003F);
}

Texel roof_tile_texel(glm::vec2 uv) {
    constexpr glm::ivec2 counts(8, 5);
    const glm::vec2 point = uv * glm::vec2(counts);
    const glm::vec2 within = glm::fract(point);
    const float lot = hash(static_cast<int>(point.x), static_cast<int>(point.y));
    const float barrel = 2 * std::sqrt(within.x * (1 - within.x));
    const float shade = (0.35F + (0.65F * barrel)) * (0.45F + (0.55F * glm::smoothstep(0.0F, 0.2F, within.y)));
    const glm::vec3 clay = glm::mix(glm::vec3(0.33, 0.1, 0.045), {0.52, 0.23, 0.1}, lot);
    return {.color = clay * shade * (1 + (0.3F * noise(uv, 12))),
            .roughness = 0.7F,
            .height = (0.06F * barrel) + (0.025F * within.y)};
}

Texel plaster_texel(glm::vec2 uv) {
    const float grain = noise(uv, 14);
    return {.color = glm::vec3(0.78, 0.76, 0.72) * (1 + (0.07F * noise(uv, 3)) + (0.04F * grain)),
            .height = 0.002F * grain};
}

Texel iron_texel(glm::vec2 uv) {
    const float rust = glm::smoothstep(0.15F, 0.5F, noise(uv, 6) + (0.4F * noise(uv, 24)));
    return {.color = glm::mix(glm::vec3(0.2, 0.2, 0.21), {0.17, 0.07, 0.03}, rust),
            .roughness = glm::mix(0.45F, 0.9F, rust),
            .height = 0.0005F * rust};
}

Texel grid_texel(glm::vec2 uv) {
    const auto line = [uv](float spacing, float half_width) {
        const glm::vec2 away = (0.5F - glm::abs(glm::fract(uv * (pattern_size / spacing)) - 0.5F)) * spacing;
        return std::min(away.x, away.y) < half_width ? 1.0F : 0.0F;
    };
    return {.color = glm::vec3(0.36F + std::max(0.25F * line(1, 0.008F), 0.08F * line(0.25F, 0.004F)))};
}

MaterialData in_metres(MaterialData material) {
    for (TextureMap* map :
         {&material.base_color_map, &material.metallic_roughness_map, &material.normal_map, &material.height_map}) {
        map->scale = glm::vec2(1 / pattern_size);
    }
    return material;
}

} // namespace

MaterialData brick() {
    return in_metres(paint(768, brick_texel, true));
}

MaterialData ashlar() {
    return in_metres(paint(512, ashlar_texel, true));
}

MaterialData paving() {
    return in_metres(paint(512, paving_texel));
}

MaterialData planks() {
    return in_metres(paint(512, plank_texel));
}

MaterialData roof_tiles() {
    return in_metres(paint(512, roof_tile_texel));
}

MaterialData plaster() {
    return in_metres(paint(256, plaster_texel));
}

MaterialData iron() {
    MaterialData material = in_metres(paint(256, iron_texel));
    material.metallic = 0.8F;
    return material;
}

MaterialData grid() {
    return in_metres(paint(256, grid_texel));
}

MaterialData glass() {
    return {.base_color = {0.95, 0.98, 0.97}, .roughness = 0.02F, .transmission = 1};
}

} // namespace gloam::materials
