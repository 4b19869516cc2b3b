// Octaves of gradient noise. Each is damped where the larger ones are steep or low, as if worn by water.

#include <gloam/height_field.h>

#include "core/jobs.h"
#include "scene/terrain/grid.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace gloam {
namespace {

struct Sample {
    float value; ///< From about -1 to 1.
    glm::vec2 slope;
};

glm::vec2 gradient_at(std::uint32_t x, std::uint32_t z, std::uint32_t seed) {
    std::uint32_t bits = (x * 0x9E3779B1U) ^ ((z * 0x85EBCA77U) + seed);
    for (int round = 0; round < 2; ++round) {
        bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    }
    return (glm::vec2(bits >> 20U, (bits >> 8U) & 0xFFFU) * (4.0F / 0xFFF)) - 2.0F;
}

Sample gradient_noise(glm::vec2 point, std::uint32_t seed) {
    const glm::vec2 corner = glm::floor(point);
    const glm::vec2 at = point - corner;
    const auto x = static_cast<std::uint32_t>(static_cast<std::int64_t>(corner.x));
    const auto z = static_cast<std::uint32_t>(static_cast<std::int64_t>(corner.y));
    const glm::vec2 fade = at * at * at * ((at * ((at * 6.0F) - 15.0F)) + 10.0F);
    const glm::vec2 fade_slope = 30.0F * at * at * (at - 1.0F) * (at - 1.0F);
    const auto row = [&](std::uint32_t next) {
        const glm::vec2 left = gradient_at(x, z + next, seed);
        const glm::vec2 right = gradient_at(x + 1, z + next, seed);
        const float from = glm::dot(left, at - glm::vec2(0, next));
        const float rise = glm::dot(right, at - glm::vec2(1, next)) - from;
        return Sample{from + (rise * fade.x), glm::mix(left, right, fade.x) + glm::vec2(rise * fade_slope.x, 0)};
    };
    const Sample near = row(0);
    const Sample far = row(1);
    const float rise = far.value - near.value;
    return {near.value + (rise * fade.y), glm::mix(near.slope, far.slope, fade.y) + glm::vec2(0, rise * fade_slope.y)};
}

/// From about 0 to 1. `point` is in hill sizes.
float landscape(glm::vec2 point, const HeightNoise& noise, int octaves) {
    // Turning each octave keeps their grids from lining up.
    constexpr glm::mat2 next_octave(1.6F, 1.2F, -1.2F, 1.6F);
    auto seed = static_cast<std::uint32_t>(noise.seed) * 0x27D4EB2FU;
    point += 0.2F * noise.warp * gradient_noise((point * 0.8F) + 0.37F, ~seed).slope;

    float sum = 0;
    float amplitude = 1 - noise.roughness;
    float wear = 1;
    glm::vec2 slope(0);
    for (int octave = 0; octave < octaves; ++octave) {
        const Sample sample = gradient_noise(point, seed += 0x165667B1U);
        const float crest = 0.7F - (2 * std::sqrt((sample.value * sample.value) + 0.002F));
        sum += amplitude * wear * std::lerp(sample.value, crest, noise.ridges);
        slope = next_octave * (slope + sample.slope) * 0.35F;
        const float lowness = 1 - glm::smoothstep(-0.35F, 0.25F, sum);
        wear = (1 - (0.85F * noise.erosion * lowness)) / (1 + (noise.erosion * glm::dot(slope, slope)));
        amplitude *= noise.roughness;
        point = (next_octave * point) + 0.61F;
    }
    const float height = 0.5F + (0.5F * std::tanh(2.2F * sum));
    return std::lerp(height, height * height, noise.erosion);
}

} // namespace

HeightField noise_height_field(glm::ivec2 size, float spacing, const HeightNoise& noise) {
    HeightNoise checked = noise;
    Fields(checked).check();
    detail::check_grid_size(size);
    HeightMapScale scale{.spacing = spacing};
    Fields(scale).check();

    // The smallest hills are at least three samples apart.
    const int octaves = std::clamp(static_cast<int>(std::log2(noise.hill_size / spacing / 1.5F)), 1, 16);
    std::vector<float> heights(static_cast<std::size_t>(size.x) * size.y);
    Jobs().parallel_for(size.y, [&](std::size_t z) {
        for (int x = 0; x < size.x; ++x) {
            heights[(z * size.x) + x] =
                noise.height * landscape(glm::vec2(x, z) * (spacing / noise.hill_size), noise, octaves);
        }
    });
    return HeightField({.size = size, .spacing = spacing, .heights = std::move(heights)});
}

} // namespace gloam
