#pragma once

// What an emitter does by its own clock, in closed form, so that it does not matter how the time is cut up.

#include <gloam/particles.h>

namespace gloam::detail {

inline constexpr double particle_step = 1.0 / 60; // seconds

/// How long its rate has run.
double seconds_emitting(const Emitter& emitter, double time);
/// Of the bursts before that time.
double burst_births(const Emitter& emitter, double time);
bool has_births_after(const Emitter& emitter, double time);
/// The share of its light's intensity.
double light_share(const Emitter& emitter, double time, double seconds_stopped);

/// Throws `Error` for what the ranges of single fields cannot rule out.
void check_emitter(const Emitter& emitter);

} // namespace gloam::detail
