#include <gloam/audio.h>

#include "audio/samples.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace gloam {
namespace audio {

Samples::Samples(int channel_count, int sample_rate) : channels(channel_count), rate(sample_rate) {
    if (channels != 1 && channels != 2) {
        throw Error(fmt::format("a sound must be mono or stereo, and this has {} channels", channels));
    }
    if (rate < 1000 || rate > 384'000) {
        throw Error(fmt::format("a sound's rate must be from 1000 to 384000 Hz, not {}", rate));
    }
}

void Samples::append(std::span<const float> more) {
    if (values.size() + more.size() > most_samples) {
        throw Error(fmt::format("it is longer than the limit, which at its rate is {} seconds",
                                most_samples / static_cast<std::size_t>(channels * rate)));
    }
    for (const float value : more) {
        if (std::isnan(value)) {
            throw Error(fmt::format("sample {} is NaN", values.size()));
        }
        values.push_back(static_cast<std::int16_t>(std::lrint(std::clamp(value * 32768, -32768.0F, 32767.0F))));
    }
}

} // namespace audio

Sound::Sound(std::span<const float> samples, int channels, int rate) {
    audio::Samples made(channels, rate);
    if (samples.size() % static_cast<std::size_t>(channels) != 0) {
        throw Error("samples: the last left one has no right one");
    }
    made.append(samples);
    samples_ = samples.empty() ? nullptr : std::make_shared<const audio::Samples>(std::move(made));
}

Sound::Sound(std::shared_ptr<const audio::Samples> samples) : samples_(std::move(samples)) {}

int Sound::channels() const {
    return samples_ ? samples_->channels : 1;
}

int Sound::sample_rate() const {
    return samples_ ? samples_->rate : Audio::loopback_rate;
}

double Sound::duration() const {
    return samples_ ? samples_->seconds() : 0;
}

std::span<const std::int16_t> Sound::samples() const {
    return samples_ ? samples_->values : std::span<const std::int16_t>();
}

} // namespace gloam
