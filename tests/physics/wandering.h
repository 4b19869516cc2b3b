#pragma once

// Random input in a level, checked against the level's drawn triangles by geometry that owes nothing to Jolt.

#include <gloam/gloam.h>

#include <cstdint>
#include <random>

namespace gloam::test {

/// A restless user of the standard keys and the mouse.
class RandomInput {
public:
    explicit RandomInput(std::uint32_t seed) : random_(seed) {}
    const Frame& next(double seconds);

private:
    double uniform() { return static_cast<double>(random_()) / std::mt19937::max(); }

    std::mt19937 random_;
    Frame frame_;
    glm::dvec2 mouse_speed_{0};
    double patience_ = 0;
};

struct Wandering {
    double metres = 0;
    double grounded_share = 0;
    double longest_flight = 0;   ///< In seconds. One that is stuck cannot land.
    double deepest = 0;          ///< How far any triangle came into the capsule, in metres.
    int crossings = 0;           ///< Steps in which the capsule's middle passed through a triangle.
    double camera_clearance = 1; ///< The least distance from the eye to a triangle, if below 1 m.
    int camera_crossings = 0;    ///< Frames with a triangle on the camera's way out of the capsule.
    int falls = 0;               ///< Off the level's edge, after which it starts anew.
    double step_microseconds = 0;

    /// The outer 2 cm of a capsule are a skin that may give.
    [[nodiscard]] bool is_sound() const {
        return deepest < 0.021 && crossings == 0 && camera_clearance > 0.05 && camera_crossings == 0;
    }
};

/// Gives the scene's meshes colliders, and starts on a random floor. The view changes every ten seconds.
Wandering wander(Scene& scene, double seconds, std::uint32_t seed);

} // namespace gloam::test
