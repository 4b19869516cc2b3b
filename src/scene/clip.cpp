#include <gloam/animation.h>

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>
#include <utility>

namespace gloam {

namespace detail {
struct ClipState {
    std::vector<Track> tracks;
    double duration = 0;
};
} // namespace detail

namespace {

void check_finite(std::string_view name, const std::vector<float>& numbers) {
    const auto bad = std::ranges::find_if(numbers, [](float number) { return !std::isfinite(number); });
    if (bad != numbers.end()) {
        throw Error(fmt::format("{}[{}]: is NaN or infinite", name, bad - numbers.begin()));
    }
}

void check_times(const std::vector<float>& times) {
    if (times.empty()) {
        throw Error("times: a track needs at least one key");
    }
    check_finite("times", times);
    const auto early = std::ranges::is_sorted_until(times);
    if (early != times.end()) {
        throw Error(fmt::format("times[{}]: {} is out of order after {}", early - times.begin(), *early, *(early - 1)));
    }
}

void check_values(const Track& track) {
    const std::size_t keys = track.times.size();
    const std::size_t values_per_key = track.interpolation == Interpolation::cubic ? 3 : 1;
    std::size_t width = track.property == TrackProperty::rotation ? 4 : 3;
    if (track.property == TrackProperty::morph_weights) {
        width = std::max<std::size_t>(1, track.values.size() / (keys * values_per_key));
    }
    if (track.values.size() != keys * values_per_key * width) {
        throw Error(fmt::format("values: there are {} numbers, but {} keys need {}", track.values.size(), keys,
                                keys * values_per_key * width));
    }
    check_finite("values", track.values);
    for (std::size_t key = 0; key < keys && track.property == TrackProperty::rotation; ++key) {
        const auto rotation = std::span(track.values).subspan(((key * values_per_key) + (values_per_key / 2)) * 4, 4);
        if (std::ranges::count(rotation, 0.0F) == 4) {
            throw Error(fmt::format("values: the rotation of key {} is zero", key));
        }
    }
}

/// Seconds into the current repeat, after `played` seconds of the clip in all.
double time_in_repeat(double played, double duration, std::optional<double> repeats) {
    if (repeats && played >= *repeats * duration) {
        // A whole number of repeats stops at the end, not at the next one's start.
        return *repeats > 0 ? (*repeats - (std::ceil(*repeats) - 1)) * duration : 0;
    }
    return std::isfinite(played) ? std::fmod(played, duration) : 0;
}

} // namespace

Clip::Clip(ClipData data) : name_(std::move(data.name)) {
    double duration = 0;
    for (std::size_t index = 0; index < data.tracks.size(); ++index) {
        const Track& track = data.tracks[index];
        try {
            check_times(track.times);
            check_values(track);
        } catch (const Error& error) {
            throw Error(fmt::format("clip '{}': track {} of node '{}': {}", name_, index, track.node, error.what()));
        }
        duration = std::max<double>(duration, track.times.back());
    }
    state_ = std::make_shared<const detail::ClipState>(detail::ClipState{std::move(data.tracks), duration});
}

Clip Clip::renamed(std::string name) const {
    Clip copy = *this;
    copy.name_ = std::move(name);
    return copy;
}

double Clip::duration() const {
    return state_ ? state_->duration : 0;
}

const std::vector<Track>& Clip::tracks() const {
    static const std::vector<Track> no_tracks;
    return state_ ? state_->tracks : no_tracks;
}

double Playback::local_time(double time, double duration) const {
    if (duration <= 0) {
        return 0;
    }
    const double played = std::max(time - start.value_or(0), 0.0) * std::abs(rate);
    const double forward = time_in_repeat(played, duration, repeats);
    return rate < 0 ? duration - forward : forward;
}

} // namespace gloam
