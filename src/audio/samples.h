#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gloam::audio {

/// Over 11 minutes of stereo at 48 kHz, in 128 MiB.
inline constexpr std::size_t most_samples = std::size_t{1} << 26U;

struct Samples {
    /// Throws `Error` for a number of channels or a rate that cannot be played.
    Samples(int channel_count, int sample_rate);

    /// Clips them to 1. Throws `Error` for a NaN, or if there would be too many.
    void append(std::span<const float> more);
    [[nodiscard]] double seconds() const { return static_cast<double>(values.size()) / channels / rate; }

    int channels;
    int rate;
    std::vector<std::int16_t> values;
};

} // namespace gloam::audio
