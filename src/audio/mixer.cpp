#include "audio/mixer.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace gloam::audio {
namespace {

/// So that a whole number of steps is not missed by a rounding error.
constexpr double time_margin = 1e-7;

void advance(Playing& voice, double seconds) {
    if (voice.follow) {
        if (const std::optional position = voice.follow()) {
            voice.position = position;
        } else {
            voice.follow = nullptr;
            voice.is_stopping = voice.is_stopping || voice.settings.loops;
            voice.presence.go(voice.settings.loops ? 0 : voice.presence.target,
                              voice.settings.loops ? 0 : voice.presence.seconds_left);
        }
    }
    const double played = voice.is_held ? 0 : seconds;
    voice.volume.advance(played);
    voice.presence.advance(played);
    voice.seconds += played * voice.settings.pitch;
    if (voice.settings.loops) {
        voice.seconds = std::fmod(voice.seconds, voice.samples->seconds());
    }
    voice.has_ended = voice.has_ended || (voice.is_stopping && voice.presence.value == 0) ||
                      (!voice.settings.loops && voice.seconds > voice.samples->seconds() - time_margin);
}

float loudness(const Mix& mix) {
    return mix.gain * (mix.place ? mix.radius / std::max(glm::length(*mix.place), mix.radius) : 1);
}

} // namespace

void Fader::go(float to, double seconds) {
    target = to;
    seconds_left = seconds;
    advance(0);
}

void Fader::advance(double seconds) {
    const bool arrives = seconds > seconds_left - time_margin;
    value = arrives ? target : std::lerp(value, target, static_cast<float>(seconds / seconds_left));
    seconds_left = arrives ? 0 : seconds_left - seconds;
}

Mixer::Mixer(AudioOutput kind)
    : kind_(kind), output_(is_loopback() ? Output::open_loopback(Audio::loopback_rate) : nullptr) {}

std::uint64_t Mixer::play(const Sound& sound, const SoundSettings& settings, const std::optional<glm::dvec3>& position,
                          Playing::Follower follow) {
    if (!sound) {
        return 0;
    }
    if (kind_ == AudioOutput::device && last_id_ == 0) {
        output_ = Output::open_device();
    }
    Playing voice{sound.samples_, settings, position, std::move(follow)};
    voice.volume.go(settings.volume, 0);
    voice.presence.go(0, 0);
    voice.presence.go(1, settings.fade);
    voices_.emplace(++last_id_, std::move(voice));
    // Only an output keeps those that have ended, and each of them has a channel.
    if (voices_.size() > most_voices) {
        auto living = voices_ | std::views::values | std::views::filter([](auto& it) { return !it.has_ended; });
        if (std::cmp_greater(std::ranges::distance(living), most_voices)) {
            const auto oldest = living.begin().base().base();
            release(oldest->second);
            voices_.erase(oldest);
        }
    }
    return last_id_;
}

Playing* Mixer::find(std::uint64_t id) {
    const auto found = voices_.find(id);
    return found != voices_.end() && !found->second.has_ended ? &found->second : nullptr;
}

void Mixer::set_listener(const Camera& camera) {
    const glm::dvec3 back = glm::normalize(camera.eye - camera.target);
    const glm::dvec3 right = glm::cross(camera.up, back);
    ear_ = std::isfinite(glm::length(camera.eye)) ? camera.eye : ear_;
    // Looking straight up leaves the ears where they were.
    if (std::isnormal(glm::length(right))) {
        to_head_ = glm::transpose(glm::dmat3(glm::normalize(right), glm::normalize(glm::cross(back, right)), back));
    }
}

void Mixer::set_paused(bool is_paused) {
    if (std::exchange(is_paused_, is_paused) != is_paused) {
        for (auto& [id, voice] : voices_) {
            voice.is_held = is_paused && voice.settings.pauses;
        }
    }
}

void Mixer::update(double seconds) {
    for (auto& [name, group] : groups) {
        group.advance(seconds);
    }
    for (auto& [id, voice] : voices_) {
        advance(voice, seconds);
    }
    if (output_) {
        share_channels();
    }
    std::erase_if(voices_, [](const auto& pair) { return pair.second.has_ended && !pair.second.channel; });
    if (output_) {
        output_->sweep();
    }
}

Mix Mixer::mix_of(const Playing& voice) const {
    const SoundSettings& settings = voice.settings;
    Mix mix{.gain = voice.is_held ? 0 : voice.volume.value * voice.presence.value,
            .pitch = settings.pitch,
            .radius = settings.radius,
            .loops = settings.loops};
    for (const auto& [name, group] : groups) {
        mix.gain *= name == "master" || name == settings.group ? group.value : 1;
    }
    if (voice.position) {
        const glm::dvec3 place = to_head_ * (*voice.position - ear_);
        const double share = glm::length(place) / settings.range;
        mix.gain *= share < 1 ? static_cast<float>(std::min(4 * (1 - share), 1.0)) : 0;
        mix.place = share < 1 ? place : glm::dvec3(0);
    }
    return mix;
}

void Mixer::share_channels() {
    std::vector<std::pair<Playing*, Mix>> heard;
    for (auto& [id, voice] : voices_) {
        // The output runs a little behind or ahead, so it is left to finish by itself.
        if (voice.channel && !output_->is_playing(*voice.channel)) {
            release(voice);
        }
        const Mix mix = mix_of(voice);
        const bool is_fading_in = voice.presence.value == 0 && !voice.is_stopping && !voice.is_held;
        const bool has_enough_left = voice.settings.loops || voice.seconds < voice.samples->seconds() - 0.1;
        if ((mix.gain > 0 || is_fading_in) && (voice.channel || voice.is_new || has_enough_left)) {
            heard.emplace_back(&voice, mix);
        } else {
            release(voice);
            voice.is_new = false;
        }
    }
    std::ranges::stable_sort(heard, std::greater(), [](const auto& pair) { return loudness(pair.second); });
    for (; heard.size() > Output::channel_count; heard.pop_back()) {
        release(*heard.back().first);
        heard.back().first->is_new = false;
    }
    for (const auto& [voice, mix] : heard) {
        if (voice->channel) {
            output_->set(*voice->channel, mix);
        } else {
            voice->channel = output_->start(voice->samples, voice->is_new ? 0 : voice->seconds, mix);
        }
        voice->is_new = false;
    }
}

void Mixer::release(Playing& voice) {
    if (const std::optional channel = std::exchange(voice.channel, std::nullopt)) {
        output_->release(*channel);
    }
}

} // namespace gloam::audio
