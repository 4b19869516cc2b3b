#pragma once

#include <glm/gtc/quaternion.hpp>

#include <cstdint>

namespace gloam::animation {

/// A move over the ground: a turn about +Y, in radians, and then an offset.
struct Stride {
    glm::dvec3 offset{0};
    double turn = 0;

    [[nodiscard]] glm::dquat rotation() const { return glm::angleAxis(turn, glm::dvec3(0, 1, 0)); }
    [[nodiscard]] Stride then(const Stride& next) const {
        return {offset + (rotation() * next.offset), turn + next.turn};
    }
    [[nodiscard]] Stride undone() const { return {-(glm::conjugate(rotation()) * offset), -turn}; }

    void add(const Stride& other, double weight) {
        offset += other.offset * weight;
        turn += other.turn * weight;
    }

    [[nodiscard]] Stride repeated(std::uint64_t times) const {
        Stride all;
        for (Stride doubled = *this; times > 0; times /= 2, doubled = doubled.then(doubled)) {
            all = times % 2 == 1 ? all.then(doubled) : all;
        }
        return all;
    }
};

} // namespace gloam::animation
