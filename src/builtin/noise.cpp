#include <gloam/error.h>
#include <gloam/procedural.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <cstdint>
#include <string>

namespace gloam::procedural {

float hash(int x, int y) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x85EBCA77U + 1;
    for (int round = 0; round < 2; ++round) {
        bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    }
    return static_cast<float>(bits >> 8U) / (1U << 24U);
}

float cell_value(glm::vec2 point, int period) {
    constexpr int longest = 1'000'000;
    if (period < 1 || period > longest) {
        throw Error("period: must be from 1 to 1,000,000, not " + std::to_string(period));
    }
    if (!std::isfinite(point.x + point.y)) {
        throw Error("point: must be finite");
    }
    const glm::ivec2 cell = glm::floor(glm::mod(point, static_cast<float>(period)));
    return hash(cell.x, cell.y + 1000 * period);
}

float noise(glm::vec2 uv, int cells) {
    constexpr int most = 100'000;
    if (cells < 1 || cells > most) {
        throw Error("cells: must be from 1 to 100,000, not " + std::to_string(cells));
    }
    const auto octave = [uv](int period) {
        const glm::vec2 point = uv * static_cast<float>(period);
        const glm::vec2 blend = glm::smoothstep(0.0F, 1.0F, glm::fract(point));
        const auto row = [&](float y) {
            return glm::mix(cell_value(point + glm::vec2(0, y), period), cell_value(point + glm::vec2(1, y), period),
                            blend.x);
        };
        return glm::mix(row(0), row(1), blend.y);
    };
    return 2 * (0.55F * octave(cells) + 0.3F * octave(3 * cells) + 0.15F * octave(8 * cells)) - 1;
}

float Random::between(float low, float high) {
    return low + (high - low) * hash(seed_, static_cast<int>(count_++));
}

glm::vec3 Random::direction() {
    glm::vec3 point(0);
    while (glm::length(point) > 1 || glm::length(point) < 0.1F) {
        point = glm::vec3{between(-1, 1), between(-1, 1), between(-1, 1)};
    }
    return glm::normalize(point);
}

} // namespace gloam::procedural
