#include "api/effects/flip_books.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace gloam::detail {
namespace {

using glm::smoothstep, glm::vec2, glm::vec3;

/// Three numbers from 0 to 1.
vec3 lattice_values(int x, int y, int z) {
    std::uint32_t bits = (static_cast<std::uint32_t>(x) * 0x9E3779B1U) ^ (static_cast<std::uint32_t>(y) * 0x6A09E667U) ^
                         (static_cast<std::uint32_t>(z) * 0xBB67AE85U);
    bits = (bits ^ (bits >> 15U)) * 0x9E3779B1U;
    bits = (bits ^ (bits >> 13U)) * 0x9E3779B1U;
    return vec3(bits >> 22U, (bits >> 12U) & 1023U, (bits >> 2U) & 1023U) / 1023.0F;
}

/// Three smooth fields from -1 to 1.
vec3 noise(const vec3& place) {
    const vec3 floor = glm::floor(place);
    const glm::ivec3 cell(floor);
    const vec3 eased = smoothstep(0.0F, 1.0F, place - floor);
    const auto along_x = [&](int y, int z) {
        return glm::mix(lattice_values(cell.x, cell.y + y, cell.z + z),
                        lattice_values(cell.x + 1, cell.y + y, cell.z + z), eased.x);
    };
    const auto along_y = [&](int z) { return glm::mix(along_x(0, z), along_x(1, z), eased.y); };
    return (2.0F * glm::mix(along_y(0), along_y(1), eased.z)) - 1.0F;
}

/// Each octave is turned, which hides the lattice.
vec2 finer(vec2 place) {
    return vec2((1.7F * place.x) - (1.2F * place.y), (1.2F * place.x) + (1.7F * place.y)) + 7.3F;
}

vec3 turbulence(vec2 place, float time, int octaves) {
    vec3 sum(0);
    for (float weight = 0.6F; octaves > 0; --octaves) {
        sum += weight * noise(vec3(place, time));
        place = finer(place);
        time = (1.4F * time) + 0.4F;
        weight *= 0.55F;
    }
    return sum;
}

/// The height of round lumps, one in each cell, that swell and sink. From 0 to 1.
float lumps(vec2 place, float time) {
    const glm::ivec2 cell(glm::floor(place));
    float height = 0;
    for (int index = 0; index < 9; ++index) {
        const glm::ivec2 other = cell + glm::ivec2(index % 3, index / 3) - 1;
        const vec3 own = lattice_values(other.x, other.y, 1);
        const vec2 offset = vec2(other) + vec2(own) - place;
        const float phase = std::abs((2 * glm::fract(own.z + time)) - 1);
        height = std::max(height, 1 - (0.3F * phase) - (1.1F * glm::dot(offset, offset)));
    }
    return height;
}

/// Lumps upon lumps, from about -0.5 to 0.5.
float billows(vec2 place, float time) {
    float sum = 0;
    float weight = 0.8F;
    for (int octave = 0; octave < 4; ++octave) {
        sum += weight * (lumps(place, time) - 0.63F);
        place = finer(place);
        weight *= 0.42F;
    }
    return sum;
}

/// From dull red at 0 to pale yellow at 1.
vec3 glow(float heat) {
    heat = std::clamp(heat, 0.0F, 1.0F);
    const float squared = heat * heat;
    return squared * vec3(1, 0.07F + (0.45F * squared), 0.002F + (0.11F * squared * squared));
}

struct Texel {
    vec3 color;
    float opacity;
    float height = 0; ///< In radii.
};

/// Nothing may reach a frame's edge.
float within_rim(vec2 place) {
    return 1 - smoothstep(0.7F, 0.97F, glm::length(place));
}

Texel smoke_at(vec2 place, float age) {
    const vec3 swirl = turbulence(2.2F * place, 1.5F * age, 4);
    const vec2 warped = place + (vec2(swirl) * (0.05F + (0.17F * age)));
    const float relief = billows(((1.6F - (0.3F * age)) * warped) + 3.1F, 0.5F * age);
    const float body = 1 - (1.9F * glm::dot(warped, warped));
    const float thickness = std::max(body + (0.85F * relief) + (age * ((0.6F * swirl.z) - 0.1F)) + 0.1F, 0.0F);
    return {vec3(std::clamp(0.8F + (0.4F * relief), 0.4F, 1.0F)),
            (1 - std::exp(-(4.5F - (3.2F * age)) * thickness * std::sqrt(thickness))) * within_rim(place),
            (0.34F * body) + ((0.36F - (0.18F * age)) * relief)};
}

Texel dust_at(vec2 place, float age) {
    const vec2 warped = place + (0.25F * vec2(turbulence((1.5F * place) + 5.0F, age, 3)));
    const float wisps = turbulence(2.6F * warped, 1.2F * age, 5).x;
    const float body = std::max(1 - glm::dot(place, place), 0.0F);
    return {vec3(std::min(0.9F + (0.12F * wisps), 1.0F)),
            std::clamp(body * body * (0.65F + (0.95F * wisps)), 0.0F, 1.0F) * within_rim(place),
            (0.2F * body) + (0.1F * wisps)};
}

Texel flame_at(vec2 place, float age) {
    // The eddies rise through it, and bend its tip most.
    const float height = (place.y + 1) / 2;
    const vec3 swirl = turbulence({2.6F * place.x, (1.7F * place.y) - (2.2F * age)}, 1.3F * age, 3);
    const vec2 warped = place + (vec2(swirl) * vec2(0.36F, 0.42F) * (0.25F + height));
    const float folds = turbulence({(5.5F * warped.x) + 9, (1.8F * warped.y) - (2.5F * age)}, age, 3).z;
    const vec2 tapered(warped.x * (1.9F + (1.25F * warped.y)), (warped.y + 0.08F) * 1.2F);
    const float inside = 1 - glm::length(tapered) + (folds * (0.2F + (0.45F * age))) - (0.45F * age * age);
    // A flame is a thin sheet, which is brightest where it is seen edge on.
    const float sheets = std::exp(-9 * std::abs(folds)) + (0.7F * std::exp(-12 * std::abs(inside - 0.1F)));
    const float heat = 0.5F + (0.5F * inside) + (0.2F * sheets) - (0.12F * age);
    return {glow(heat), smoothstep(0.0F, 0.1F, inside) * smoothstep(0.03F, 0.45F, height) *
                            (1 - smoothstep(0.8F, 0.97F, std::max(std::abs(place.x), place.y)))};
}

Texel fireball_at(vec2 place, float age) {
    const vec3 swirl = turbulence((3.0F * place) + 2.0F, 2 * age, 4);
    const vec2 warped = place + (vec2(swirl) * (0.07F + (0.07F * age)));
    const float relief = billows(((2.6F - (0.7F * age)) * warped) + 11.4F, 0.7F * age);
    const float body = 1 - (1.8F * glm::dot(warped, warped));
    const float thickness = std::max(body + (0.9F * relief) + 0.05F, 0.0F);
    // At first the lumps are hottest. Then they cool, and the heat shows in the creases between them.
    const float grain = (relief * glm::mix(0.7F, -1.2F, smoothstep(0.05F, 0.4F, age))) + (0.35F * swirl.z);
    const float heat = 0.58F + (0.33F * std::max(body, -0.3F)) + grain - (0.6F * age);
    return {glow(heat), (1 - std::exp(-9 * thickness * thickness)) * within_rim(place)};
}

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0F, 1.0F)));
}

std::uint8_t srgb_byte(float linear) {
    return byte_of(linear < 0.0031308F ? 12.92F * linear : (1.055F * std::pow(linear, 1 / 2.4F)) - 0.055F);
}

Texture normals_of(const BasicImage<float>& heights, int side) {
    Image image{.size = heights.size};
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const auto at = [&](int right, int down) {
                return heights.at(std::clamp(x + right, 0, image.size.width - 1),
                                  std::clamp(y + down, 0, image.size.height - 1));
            };
            const vec3 normal =
                glm::normalize(vec3(at(-1, 0) - at(1, 0), at(0, 1) - at(0, -1), 4.0F / static_cast<float>(side)));
            const vec3 shares = (normal + 1.0F) / 2.0F;
            image.pixels.emplace_back(byte_of(shares.x), byte_of(shares.y), byte_of(shares.z), 255);
        }
    }
    return Texture(std::move(image));
}

/// `texel_at` takes a place from -1 to 1, with y up, and an age from 0 to 1.
FlipBook paint(int frames_across, int side, Texel (*texel_at)(vec2, float), bool has_normals) {
    Image image{.size = {frames_across * side, frames_across * side}};
    BasicImage<float> heights{.size = image.size};
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const int frame = (y / side * frames_across) + (x / side);
            const vec2 within = (vec2(x % side, y % side) + 0.5F) / static_cast<float>(side);
            const Texel texel =
                texel_at((within - 0.5F) * vec2(2, -2),
                         static_cast<float>(frame) / static_cast<float>((frames_across * frames_across) - 1));
            image.pixels.emplace_back(srgb_byte(texel.color.r), srgb_byte(texel.color.g), srgb_byte(texel.color.b),
                                      byte_of(texel.opacity));
            heights.pixels.push_back(texel.height);
        }
    }
    return {Texture(std::move(image)), has_normals ? normals_of(heights, side) : Texture(), frames_across,
            frames_across};
}

} // namespace

const FlipBook& smoke_book() {
    static const FlipBook book = paint(4, 128, smoke_at, true);
    return book;
}

const FlipBook& dust_book() {
    static const FlipBook book = paint(3, 128, dust_at, true);
    return book;
}

const FlipBook& flame_book() {
    static const FlipBook book = paint(5, 128, flame_at, false);
    return book;
}

const FlipBook& fireball_book() {
    static const FlipBook book = paint(4, 160, fireball_at, false);
    return book;
}

} // namespace gloam::detail
