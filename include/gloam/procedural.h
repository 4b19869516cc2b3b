#pragma once

// Noise, chance and painting for assets that are made in code. The numbers are the same on every platform.

#include <gloam/material.h>

#include <functional>

namespace gloam::procedural {

/// A number from 0 up to 1 that looks unrelated to its neighbours'.
float hash(int x, int y);
/// That of the unit cell that holds `point`, repeating every `period` cells. Throws `Error` for a period outside
/// 1 to 1,000,000, NaN or infinity.
float cell_value(glm::vec2 point, int period);
/// Smooth noise from -1 to 1 that repeats at whole numbers. It has three sizes, of which the largest is 1 / `cells`.
/// Throws `Error` for cells outside 1 to 100,000, NaN or infinity.
float noise(glm::vec2 uv, int cells);

/// A sequence that depends only on its seed.
class Random {
public:
    explicit Random(int seed) : seed_(seed) {}

    /// Evenly.
    float between(float low, float high);
    /// Evenly over the sphere, with a length of 1.
    glm::vec3 direction();

private:
    int seed_;
    unsigned count_ = 0;
};

/// The metres that a painted pattern's UVs from 0 to 1 stand for, which gives its heights their slopes.
inline constexpr float pattern_size = 2;

/// A point of a painted surface.
struct Texel {
    glm::vec3 color{1}; ///< Linear.
    float alpha = 1;
    float roughness = 0.8F;
    float height = 0; ///< Metres.
};

/// Makes colour, roughness and normal maps of `side` by `side` texels from a function of UV, and with `has_relief` a
/// height map for parallax. Throws `Error` for a side outside 1 to `max_image_side`, or a texel that is not finite.
MaterialData paint(int side, const std::function<Texel(glm::vec2 uv)>& pattern, bool has_relief = false);

} // namespace gloam::procedural
