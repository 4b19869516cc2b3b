// The shape of a wave. Physics compiles this as C++ and shaders as GLSL, so bodies ride what is drawn.
#ifndef GLOAM_SCENE_WATER_WAVE_H
#define GLOAM_SCENE_WATER_WAVE_H

#ifdef __cplusplus
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

#define WAVE_FUNCTION inline
namespace gloam::detail {
using glm::vec2, glm::sin, glm::cos, glm::dot;
#else
#define WAVE_FUNCTION
#endif

/// Water has these waves, longest first, and then these ripples, which only tilt its surface.
const int wave_count = 28;
const int ripple_count = 56;

/// As of some moment, for offsets in X and Z from some place.
struct Wave {
    vec2 number;
    float phase;
    float amplitude;
    float push;      ///< Times `number`, how far it gathers the water toward its crests.
    float sharpness; ///< Of its second harmonic.
    float frequency; ///< The length of `number`.
    float variance;  ///< Of its slope and those of all shorter ones of its kind.
};

struct WaveSum {
    vec2 place; ///< Where the water that is here would lie at rest.
    float height;
    vec2 slope;
};

/// A Stokes wave that carries all shorter ones with it, as Gerstner's does. That bends their crests, and so hides their
/// regularity, while the surface stays a height over each point.
WAVE_FUNCTION WaveSum add_wave(WaveSum sum, Wave wave, float weight) {
    const float angle = dot(wave.number, sum.place) + wave.phase;
    const float rise = sin(angle);
    const float lean = cos(angle) * weight;
    const float sharpened = wave.sharpness * rise;
    sum.place -= wave.number * (wave.push * lean);
    sum.height += wave.amplitude * weight * (rise + (sharpened * rise) - (0.5F * wave.sharpness));
    sum.slope += wave.number * (wave.amplitude * lean * (1 + (2 * sharpened)));
    return sum;
}

#ifdef __cplusplus
} // namespace gloam::detail
#endif

#endif
