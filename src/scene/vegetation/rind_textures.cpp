// Bark and stone: a colour and a height for each point of a tile.

#include "scene/vegetation/chance.h"
#include "scene/vegetation/textures.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <utility>

namespace gloam::detail {
namespace {

using glm::mix, glm::smoothstep, glm::vec2, glm::vec3;

struct Rind {
    vec3 color;
    float height; ///< In tiles.
};

struct Plate {
    float inset; ///< From its edge, in cells.
    float shade;
};

/// Worley, "A Cellular Texture Basis Function".
Plate plate_at(vec2 uv, glm::ivec2 cells) {
    const vec2 place = uv * vec2(cells);
    vec2 nearest(9);
    float shade = 0;
    for (int index = 0; index < 9; ++index) {
        const vec2 cell = glm::floor(place) + vec2(glm::ivec2(index % 3, index / 3) - 1);
        Chance chance(7, glm::mod(cell, vec2(cells)));
        const float distance = glm::distance(cell + vec2{chance.share(), chance.share()}, place);
        shade = distance < nearest.x ? chance.share() : shade;
        nearest = {std::min(nearest.x, distance), std::clamp(distance, nearest.x, nearest.y)};
    }
    return {nearest.y - nearest.x, shade};
}

Rind furrowed(vec2 uv) {
    const float grain = tiled_noise(1, uv, {48, 24}, 3);
    const Plate plate = plate_at(uv + vec2((0.02F * tiled_noise(5, uv, {5, 6}, 2)) + (0.004F * grain), 0), {15, 3});
    const float ridge = smoothstep(0.0F, 0.45F, plate.inset + (0.06F * grain));
    const float lichen = smoothstep(0.2F, 0.9F, tiled_noise(9, uv, {3, 3}, 2) + (0.4F * grain));
    const vec3 top = mix(vec3(0.23, 0.175, 0.125) * (0.8F + (0.4F * plate.shade)), vec3(0.21, 0.215, 0.14), lichen);
    return {mix(vec3(0.055, 0.04, 0.028), top, ridge) * (1 + (0.3F * grain)), (0.016F * ridge) + (0.003F * grain)};
}

Rind scaly(vec2 uv) {
    const float grain = tiled_noise(1, uv, {32, 24}, 3);
    const Plate plate = plate_at(uv + (0.012F * grain), {24, 11});
    const float scale = smoothstep(0.0F, 0.22F, plate.inset);
    const vec3 top =
        mix(vec3(0.18, 0.12, 0.08), vec3(0.22, 0.18, 0.14), plate.shade + (0.3F * tiled_noise(9, uv, {3, 2})));
    return {mix(vec3(0.09, 0.062, 0.043), top, scale) * (1 + (0.4F * grain)),
            (0.006F * scale * (0.4F + plate.shade)) + (0.002F * grain)};
}

Rind papery(vec2 uv) {
    const float grain = tiled_noise(1, uv, {16, 40}, 3);
    const float dash = smoothstep(0.5F, 0.7F, tiled_noise(5, uv, {7, 70}));
    const float scar = smoothstep(0.55F, 0.75F, tiled_noise(9, uv, {5, 8}, 2) + (0.25F * grain));
    const vec3 paper =
        mix(vec3(0.66, 0.64, 0.58), vec3(0.5, 0.44, 0.36), 0.3F + (0.4F * tiled_noise(13, uv, {2, 12}, 2)));
    return {mix(paper, vec3(0.035, 0.03, 0.027), std::max(0.8F * dash, scar)) * (1 + (0.08F * grain)),
            (0.001F * dash) + (grain * (0.0006F + (0.004F * scar)))};
}

Rind ringed(vec2 uv) {
    const float fibre = tiled_noise(1, uv, {70, 10}, 2);
    const float ring = glm::fract((7 * uv.y) + (0.14F * tiled_noise(5, uv, {3, 7}, 2)));
    const float rise = smoothstep(0.0F, 0.15F, ring) * smoothstep(1.0F, 0.9F, ring);
    const vec3 top = mix(vec3(0.25, 0.19, 0.13), vec3(0.38, 0.33, 0.26), ring);
    return {mix(vec3(0.11, 0.08, 0.055), top, rise) * (1 + (0.22F * fibre)),
            (0.009F * rise * (0.5F + ring)) + (0.0015F * fibre)};
}

Rind stony(vec2 uv) {
    const float lumps = tiled_noise(1, uv, {5, 5}, 5);
    const float grit = tiled_noise(11, uv, {96, 96}, 2);
    const Plate plate = plate_at(uv + (0.035F * lumps), {4, 5});
    const float stain = tiled_noise(21, uv, {3, 3}, 2);
    const float crack = smoothstep(0.035F, 0.0F, plate.inset) * smoothstep(-0.1F, 0.4F, stain);
    const float lichen = smoothstep(0.55F, 0.7F, tiled_noise(31, uv, {11, 11}, 3) - (0.4F * stain));
    const vec3 stone = mix(vec3(0.65, 0.68, 0.68), vec3(0.7, 0.66, 0.56), 0.5F + (0.6F * stain)) *
                       (1 + (0.2F * lumps) + (0.2F * grit));
    return {mix(stone, vec3(0.95, 1, 0.85), 0.7F * lichen) * (1 - (0.6F * crack)),
            (0.014F * lumps) + (0.0012F * grit) + (0.006F * plate.shade) - (0.004F * crack)};
}

SurfaceMaps maps_of(Rind (*rind_at)(vec2)) {
    constexpr int side = 512;
    Image color{.size = {side, side}};
    BasicImage<float> heights{.size = color.size};
    for (int index = 0; index < side * side; ++index) {
        const Rind rind = rind_at(vec2(glm::ivec2(index % side, index / side)) / float{side});
        color.pixels.push_back(color_texel(rind.color));
        heights.pixels.push_back(rind.height);
    }
    Image normal{.size = color.size};
    for (int index = 0; index < side * side; ++index) {
        const auto height = [&](int x, int y) {
            return heights.at((index + x + side) % side, ((index / side) + y + side) % side);
        };
        normal.pixels.push_back(
            normal_texel(vec2(height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1)) * (side / 2.0F)));
    }
    return {Texture(std::move(color)), Texture(std::move(normal))};
}

template <Rind (*RindAt)(vec2)>
const SurfaceMaps& shared_maps() {
    static const SurfaceMaps maps = maps_of(RindAt);
    return maps;
}

} // namespace

glm::u8vec4 color_texel(vec3 linear, float alpha) {
    return glm::round(255.0F * glm::vec4(glm::convertLinearToSRGB(glm::clamp(linear, 0.0F, 1.0F)), alpha));
}

glm::u8vec4 normal_texel(vec2 slope) {
    return {glm::round(127.5F * (1.0F + glm::normalize(vec3(-slope.x, slope.y, 1)))), 255};
}

const SurfaceMaps& bark_maps(Species species) {
    switch (species) {
    case Species::birch:
        return shared_maps<papery>();
    case Species::spruce:
        return shared_maps<scaly>();
    case Species::palm:
        return shared_maps<ringed>();
    default:
        return shared_maps<furrowed>();
    }
}

const SurfaceMaps& rock_maps() {
    return shared_maps<stony>();
}

} // namespace gloam::detail
