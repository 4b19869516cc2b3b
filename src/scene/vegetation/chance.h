#pragma once

// Random numbers and noise that are the same on every platform.

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace gloam::detail {

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
inline constexpr float golden_angle = full_turn * (2 - std::numbers::phi_v<float>);

/// The level direction at this angle.
inline glm::vec3 heading(float angle) {
    return {std::cos(angle), 0, std::sin(angle)};
}

/// A stream of random numbers. Draw each in a statement of its own, or in braces, so that their order is defined.
class Chance {
public:
    explicit Chance(int seed, glm::ivec2 cell = {0, 0})
        : state_(scramble(scramble(scramble(static_cast<std::uint32_t>(seed)) + static_cast<std::uint32_t>(cell.x)) +
                          static_cast<std::uint32_t>(cell.y))) {}

    /// From 0 to below 1.
    float share() { return static_cast<float>(scramble(state_ += 0x9E3779B9U) >> 8U) / 0x1p24F; }
    float between(float low, float high) { return low + ((high - low) * share()); }
    /// From -`reach` to `reach`.
    float around(float reach) { return between(-reach, reach); }
    glm::vec3 direction() {
        const float rise = around(1);
        return (heading(share() * full_turn) * std::sqrt(1 - (rise * rise))) + glm::vec3(0, rise, 0);
    }
    glm::vec3 in_ball() {
        const float radius = std::cbrt(share());
        return direction() * radius;
    }
    template <std::size_t Count>
    std::array<float, Count> shares() {
        std::array<float, Count> all{};
        for (float& one : all) {
            one = share();
        }
        return all;
    }

private:
    static std::uint32_t scramble(std::uint32_t bits) {
        bits = (bits ^ (bits >> 16U) ^ 0x5BD1E995U) * 0x9E3779B1U;
        bits = (bits ^ (bits >> 13U)) * 0x85EBCA77U;
        return bits ^ (bits >> 16U);
    }

    std::uint32_t state_;
};

/// Smooth noise, mostly from -1 to 1, that repeats after `period` cells.
inline float smooth_noise(int seed, glm::vec2 place, glm::ivec2 period = glm::ivec2(1 << 20)) {
    const glm::vec2 within = glm::fract(place);
    const glm::vec2 blend = glm::smoothstep(0.0F, 1.0F, within);
    const glm::ivec2 first = glm::mod(glm::floor(place), glm::vec2(period));
    const auto corner = [&](glm::ivec2 side) {
        Chance chance(seed, (first + side) % period);
        return glm::dot(glm::vec2{chance.around(2), chance.around(2)}, within - glm::vec2(side));
    };
    return glm::mix(glm::mix(corner({0, 0}), corner({1, 0}), blend.x),
                    glm::mix(corner({0, 1}), corner({1, 1}), blend.x), blend.y);
}

/// Octaves of that, which repeat at whole UVs. The first has this many cells.
inline float tiled_noise(int seed, glm::vec2 uv, glm::ivec2 cells, int octaves = 1) {
    const float first = smooth_noise(seed, uv * glm::vec2(cells), cells);
    return octaves > 1 ? first + (0.55F * tiled_noise(seed + 1, uv, 2 * cells, octaves - 1)) : first;
}

} // namespace gloam::detail
