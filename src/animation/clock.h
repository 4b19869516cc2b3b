#pragma once

namespace gloam::animation {

/// Adds a step to a clock. `carry` keeps what rounding leaves out, so the error does not grow with the number of steps.
inline void advance_clock(double& time, double& carry, double seconds) {
    // Knuth's two-sum gives the rounding error exactly, whichever of the two is larger.
    const double sum = time + seconds;
    const double step_taken = sum - time;
    carry += (time - (sum - step_taken)) + (seconds - step_taken);
    time = sum + carry;
    carry -= time - sum;
}

} // namespace gloam::animation
