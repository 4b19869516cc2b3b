#pragma once

// What sounds are synthesised from. Each of these is called once for each sample.

#include <cmath>
#include <cstdint>
#include <numbers>

namespace gloam::audio {

inline constexpr int synthesis_rate = 44'100;
inline constexpr double turn = 2 * std::numbers::pi;

/// White, from -1 to 1, and the same on all machines.
class Hiss {
public:
    explicit Hiss(std::uint64_t seed) : state_(seed) {}

    double operator()() {
        state_ = (state_ * 6364136223846793005U) + 1442695040888963407U;
        return (static_cast<double>(state_ >> 32U) / 0x1p31) - 1;
    }

private:
    std::uint64_t state_;
};

/// A sine whose frequency may change.
class Sine {
public:
    double operator()(double hertz) {
        phase_ += turn * hertz / synthesis_rate;
        return std::sin(phase_);
    }

private:
    double phase_ = 0;
};

/// Two integrators in a loop, by the trapezoidal rule, so that it stays stable as its frequency sweeps.
class Resonator {
public:
    double low(double input, double hertz) {
        band(input, hertz, 0.7);
        return low_;
    }

    /// Its gain at the centre is 1.
    double band(double input, double hertz, double quality) {
        const double gain = std::tan(std::numbers::pi * hertz / synthesis_rate);
        const double middle = (first_ + (gain * (input - second_))) / (1 + (gain * (gain + (1 / quality))));
        low_ = second_ + (gain * middle);
        first_ = (2 * middle) - first_;
        second_ = (2 * low_) - second_;
        return middle / quality;
    }

private:
    double first_ = 0;
    double second_ = 0;
    double low_ = 0;
};

/// Zero until the time 0; then it rises over about `attack` seconds, and falls by e in each `decay`.
inline double strike(double time, double attack, double decay) {
    return time <= 0 ? 0 : (1 - std::exp(-time / attack)) * std::exp(-time / decay);
}

} // namespace gloam::audio
