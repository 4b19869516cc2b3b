#pragma once

// The standard library's distributions differ between platforms; these do not.

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace gloam::builtin {

/// A number from 0 to 1 that looks unrelated to its neighbours'.
inline float hash(int x, int y) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x85EBCA77U + 1;
    for (int round = 0; round < 2; ++round) {
        bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    }
    return static_cast<float>(bits >> 8U) / (1U << 24U);
}

class Random {
public:
    explicit Random(int seed) : seed_(seed) {}

    float between(float low, float high) { return low + (high - low) * hash(seed_, count_++); }

    glm::vec3 direction() {
        glm::vec3 point(0);
        while (glm::length(point) > 1 || glm::length(point) < 0.1F) {
            point = glm::vec3{between(-1, 1), between(-1, 1), between(-1, 1)};
        }
        return glm::normalize(point);
    }

private:
    int seed_;
    int count_ = 0;
};

} // namespace gloam::builtin
