// Octaves of gradient noise. The largest are folded into ridges, and the next cut gullies down their slopes.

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

glm::vec2 gradient_at(glm::vec2 corner, std::uint32_t seed) {
    const auto x = static_cast<std::uint32_t>(static_cast<std::int64_t>(corner.x));
    const auto z = static_cast<std::uint32_t>(static_cast<std::int64_t>(corner.y));
    std::uint32_t bits = (x * 0x9E3779B1U) ^ ((z * 0x85EBCA77U) + seed);
    for (int round = 0; round < 2; ++round) {
        bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    }
    return (glm::vec2(bits >> 20U, (bits >> 8U) & 0xFFFU) * (4.0F / 0xFFF)) - 2.0F;
}

Sample gradient_noise(glm::vec2 point, std::uint32_t seed) {
    const glm::vec2 corner = glm::floor(point);
    const glm::vec2 at = point - corner;
    const glm::vec2 fade = at * at * at * ((at * ((at * 6.0F) - 15.0F)) + 10.0F);
    const glm::vec2 fade_slope = 30.0F * at * at * (at - 1.0F) * (at - 1.0F);
    const auto row = [&](float next) {
        const glm::vec2 left = gradient_at(corner + glm::vec2(0, next), seed);
        const glm::vec2 right = gradient_at(corner + glm::vec2(1, next), seed);
        const float from = glm::dot(left, at - glm::vec2(0, next));
        const float rise = glm::dot(right, at - glm::vec2(1, next)) - from;
        return Sample{from + (rise * fade.x), glm::mix(left, right, fade.x) + glm::vec2(rise * fade_slope.x, 0)};
    };
    const Sample near = row(0);
    const Sample far = row(1);
    const float rise = far.value - near.value;
    return {near.value + (rise * fade.y), glm::mix(near.slope, far.slope, fade.y) + glm::vec2(0, rise * fade_slope.y)};
}

/// Ribs and gullies that run down `slope`, about one to a unit. Each corner of a cell lends a wave of its own phase.
Sample gullies(glm::vec2 point, glm::vec2 slope, std::uint32_t seed) {
    const glm::vec2 across = glm::vec2(-slope.y, slope.x) / (glm::length(slope) + 0.05F);
    const glm::vec2 corner = glm::floor(point);
    const glm::vec2 at = point - corner;
    const glm::vec2 fade = at * at * (3.0F - (2.0F * at));
    Sample sum{0, glm::vec2(0)};
    for (const glm::vec2 side : {glm::vec2(0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1)}) {
        const glm::vec2 weights = glm::mix(1.0F - fade, fade, side);
        const float phase = glm::dot(at - side, across) + gradient_at(corner + side, seed).x;
        // Parabolas, which meet in sharp ribs.
        const float from_floor = (2 * (phase - std::floor(phase))) - 1;
        const float weight = weights.x * weights.y;
        sum.value += weight * ((from_floor * from_floor) - (1.0F / 3));
        sum.slope += across * (weight * 10 * from_floor * (1 - (from_floor * from_floor)));
    }
    return sum;
}

/// From 0 to 1. `point` is in hill sizes.
float landscape(glm::vec2 point, const HeightNoise& noise, int octaves) {
    // Turning each octave keeps their grids from lining up.
    constexpr glm::mat2 next_octave(1.6F, 1.2F, -1.2F, 1.6F);
    constexpr int ridged_octaves = 3;
    constexpr int gullied_octaves = 3;
    auto seed = static_cast<std::uint32_t>(noise.seed) * 0x27D4EB2FU;
    const glm::vec2 warp = 0.25F * noise.warp * gradient_noise((point * 0.8F) + 0.37F, ~seed).slope;

    float sum = 0;
    float amplitude = 1 - noise.roughness;
    glm::vec2 slope(0); // roughly that of the sum, along this octave's axes
    for (int octave = 0; octave < octaves; ++octave) {
        Sample sample = gradient_noise(point + warp, seed += 0x165667B1U);
        if (octave < ridged_octaves) {
            const float fold = std::sqrt((sample.value * sample.value) + 0.001F);
            sample.slope *= std::lerp(1.0F, -1.6F * sample.value / (fold + 0.25F), noise.ridges);
            sample.value = std::lerp(sample.value, 0.55F - (1.6F * fold), noise.ridges);
        } else if (octave < ridged_octaves + gullied_octaves && noise.erosion > 0) {
            const Sample cut = gullies(point * 0.6F, slope, seed);
            const float share = 1.2F * noise.erosion * std::min(glm::length(slope) / 2, 1.0F);
            sample = {(sample.value * (1 - (0.6F * noise.erosion))) + (cut.value * share),
                      (sample.slope * (1 - (0.6F * noise.erosion))) + (cut.slope * (0.4F * share))};
        }
        // What is worn from the heights settles in the valleys.
        const float wear = octave == 0 ? 1 : 1 - (noise.erosion * (1 - glm::smoothstep(-0.2F, 0.4F, sum)));
        const float fine = octave < ridged_octaves + gullied_octaves ? 1 : 1 - (0.7F * noise.erosion);
        sum += amplitude * wear * fine * sample.value;
        slope = next_octave * (slope + (wear * sample.slope)) / 2.0F;
        amplitude *= noise.roughness;
        point = (next_octave * point) + 0.61F;
    }
    // Valley floors level out, while peaks stay sharp.
    const float rise = 0.25F + (0.8F * std::tanh(sum * 1.3F));
    const float softness = 0.1F + (0.25F * noise.erosion);
    const auto soft_floor = [softness](float value) {
        return std::sqrt((value * value) + (softness * softness)) + value;
    };
    return std::min(soft_floor(rise) / soft_floor(0.9F), 1.0F);
}

} // namespace

HeightField make_height_field(glm::ivec2 size, float spacing, const HeightNoise& noise) {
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
