#include "demo/materials.h"

#include "demo/meshes.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace gloam::demo {
namespace {

using procedural::Texel;

MaterialData cut_out(MaterialData material) {
    material.alpha_mode = AlphaMode::mask;
    material.normal_map = {};
    return material;
}

/// Rounds a tile's edge down into the mortar. `inset` is the distance from the joint, in metres.
Texel set_in_mortar(const Texel& tile, float inset) {
    const float cover = glm::smoothstep(0.003F, 0.007F, inset);
    return {.color = glm::mix(glm::vec3(0.24, 0.2, 0.16), tile.color, cover),
            .roughness = glm::mix(0.95F, tile.roughness, cover),
            .height = tile.height + 0.003F * glm::smoothstep(0.002F, 0.014F, inset)};
}

Texel floor_tile(glm::vec2 uv) {
    constexpr int tiles = 5;
    constexpr float tile_size = pattern_size / tiles;
    const glm::vec2 point = uv * static_cast<float>(tiles);
    const glm::vec2 to_edge = 0.5F - glm::abs(glm::fract(point) - 0.5F);
    const float beyond_corner = (to_edge.x + to_edge.y - 0.21F) / std::numbers::sqrt2_v<float>;
    if (beyond_corner < 0) {
        const glm::vec3 glaze =
            glm::mix(glm::vec3(0.02, 0.1, 0.2), {0.03, 0.22, 0.24}, cell_value(point + 0.5F, tiles));
        return set_in_mortar({.color = glaze, .roughness = 0.2F}, -beyond_corner * tile_size);
    }
    const float wear = noise(uv, 12);
    const glm::vec3 clay = glm::mix(glm::vec3(0.44, 0.23, 0.13), {0.62, 0.44, 0.28}, cell_value(point, tiles));
    return set_in_mortar(
        {.color = clay * (1 + 0.2F * wear), .roughness = 0.55F + 0.2F * wear, .height = 0.0012F * wear},
        std::min({to_edge.x, to_edge.y, beyond_corner}) * tile_size);
}

Texel wall_tile(glm::vec2 uv) {
    constexpr int tiles = 8;
    const glm::vec2 point = glm::vec2(uv.x + uv.y, uv.x - uv.y) * static_cast<float>(tiles);
    const glm::vec2 to_edge = 0.5F - glm::abs(glm::fract(point) - 0.5F);
    const bool is_pale = glm::mod(std::floor(point.x) + std::floor(point.y), 2.0F) == 0;
    const glm::vec3 glaze = glm::mix(glm::vec3(0.02, 0.08, 0.3), {0.02, 0.3, 0.28}, cell_value(point, tiles));
    return set_in_mortar(
        {.color = is_pale ? glm::vec3(0.6, 0.62, 0.58) : glaze, .roughness = 0.2F, .height = 0.001F * noise(uv, 8)},
        std::min(to_edge.x, to_edge.y) * pattern_size / tiles);
}

Texel mottle(glm::vec2 uv) {
    const float grain = noise(uv, 14);
    return {.color = glm::vec3(0.88F + 0.08F * noise(uv, 3) + 0.05F * grain), .height = 0.003F * grain};
}

Texel lattice_ring(glm::vec2 uv) {
    // A ring around each corner of a cell, through its centre.
    const glm::vec2 point = glm::abs(glm::fract(uv * 6.0F) - 0.5F);
    const auto off_ring = [&](glm::vec2 centre) { return std::abs(glm::distance(point, centre) - std::sqrt(0.5F)); };
    const float off = std::min({off_ring({0.5, 0.5}), off_ring({-0.5, 0.5}), off_ring({0.5, -0.5})});
    return {.alpha = 1 - glm::smoothstep(0.03F, 0.08F, off), .roughness = 0.5F};
}

Texel sprig(glm::vec2 uv) {
    constexpr float length = 0.4F;
    constexpr std::array angles{-1.5F, 1.3F, -1.1F, 1.0F, -0.7F, 0.65F, 0.0F};
    Texel texel{.color = glm::vec3(0.8F), .alpha = 0, .roughness = 0.55F};
    for (float stem_y = 0.85F; const float angle : angles) {
        const glm::vec2 axis(std::sin(angle), -std::cos(angle));
        const glm::vec2 offset = uv - glm::vec2(0.5F, stem_y);
        const float along = glm::dot(offset, axis) / length;
        const float across = offset.x * axis.y - offset.y * axis.x;
        if (std::abs(across) < 0.34F * along * (1 - along)) {
            texel.color = glm::vec3((across > 0 ? 1.0F : 0.75F) * (0.7F + 0.3F * along));
            texel.alpha = 1;
        }
        stem_y -= 0.07F;
    }
    return texel;
}

} // namespace

MaterialData floor_tiles() {
    return procedural::paint(512, floor_tile);
}

MaterialData wall_tiles() {
    return procedural::paint(256, wall_tile);
}

MaterialData mottled() {
    return procedural::paint(256, mottle);
}

MaterialData lattice() {
    MaterialData material = cut_out(procedural::paint(256, lattice_ring));
    material.two_sided = true;
    return material;
}

MaterialData leaves() {
    return cut_out(procedural::paint(128, sprig));
}

MaterialData tinted(MaterialData material, const glm::vec3& color) {
    material.base_color = color;
    return material;
}

} // namespace gloam::demo
