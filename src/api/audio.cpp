#include <gloam/audio.h>

#include "audio/mixer.h"
#include "core/access.h"

#include <gloam/error.h>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <cmath>

namespace gloam {
namespace {

void check(SoundSettings settings) {
    Fields(settings).check();
}

glm::dvec3 checked(const glm::dvec3& position) {
    if (!std::isfinite(position.x + position.y + position.z)) {
        throw Error("position: must be finite");
    }
    return position;
}

/// The caller's `Audio` keeps the mixer alive.
audio::Playing* find(const std::weak_ptr<audio::Mixer>& mixer, std::uint64_t id) {
    return mixer.expired() ? nullptr : mixer.lock()->find(id);
}

} // namespace

Voice::Voice(std::weak_ptr<audio::Mixer> mixer, std::uint64_t id) : mixer_(std::move(mixer)), id_(id) {}

bool Voice::is_playing() const {
    return find(mixer_, id_) != nullptr;
}

void Voice::stop(float fade) {
    check({.fade = fade});
    if (audio::Playing* voice = find(mixer_, id_)) {
        voice->is_stopping = true;
        voice->presence.go(0, voice->is_held ? 0 : fade);
        voice->has_ended = voice->presence.value == 0;
    }
}

void Voice::set_volume(float volume, float fade) {
    check({.volume = volume, .fade = fade});
    if (audio::Playing* voice = find(mixer_, id_)) {
        voice->volume.go(volume, fade);
    }
}

void Voice::set_pitch(float pitch) {
    check({.pitch = pitch});
    if (audio::Playing* voice = find(mixer_, id_)) {
        voice->settings.pitch = pitch;
    }
}

void Voice::set_position(const glm::dvec3& position) {
    if (audio::Playing* voice = find(mixer_, id_)) {
        voice->position = checked(position);
        voice->follow = nullptr;
    }
}

Audio::Audio(AudioOutput output) : mixer_(std::make_shared<audio::Mixer>(output)) {}

Voice Audio::play(const Sound& sound, const SoundSettings& settings) {
    check(settings);
    return detail::Access::make<Voice>(mixer_, mixer_->play(sound, settings, std::nullopt, nullptr));
}

Voice Audio::play(const Sound& sound, const glm::dvec3& position, const SoundSettings& settings) {
    check(settings);
    return detail::Access::make<Voice>(mixer_, mixer_->play(sound, settings, checked(position), nullptr));
}

Voice Audio::play(const Sound& sound, const Entity& entity, const SoundSettings& settings) {
    check(settings);
    const auto follow = [entity] {
        return entity ? std::optional(glm::dvec3(entity.world_matrix()[3])) : std::nullopt;
    };
    return detail::Access::make<Voice>(mixer_,
                                       mixer_->play(sound, settings, glm::dvec3(entity.world_matrix()[3]), follow));
}

void Audio::set_listener(const Camera& camera) {
    mixer_->set_listener(camera);
}

void Audio::update(double seconds) {
    if (!std::isfinite(seconds) || seconds < 0) {
        throw Error(fmt::format("seconds: must be finite and at least 0, not {}", seconds));
    }
    mixer_->update(seconds);
}

void Audio::set_volume(std::string_view group, float volume, float fade) {
    constexpr std::size_t most_groups = 64;
    check({.volume = volume, .fade = fade});
    if (mixer_->groups.size() >= most_groups && !mixer_->groups.contains(group)) {
        throw Error(fmt::format("there may be {} groups of sounds", most_groups));
    }
    mixer_->groups[std::string(group)].go(volume, fade);
}

float Audio::volume(std::string_view group) const {
    const auto found = mixer_->groups.find(group);
    return found != mixer_->groups.end() ? found->second.target : 1;
}

void Audio::set_paused(bool paused) {
    mixer_->set_paused(paused);
}

bool Audio::is_audible() const {
    return mixer_->output() != nullptr;
}

std::vector<glm::vec2> Audio::mix(int count) {
    if (!mixer_->is_loopback() || count < 0) {
        throw Error(count < 0 ? "count: must be at least 0" : "only a loopback can be mixed");
    }
    std::vector<glm::vec2> frames(static_cast<std::size_t>(count));
    if (count > 0) {
        mixer_->output()->render(frames);
    }
    return frames;
}

} // namespace gloam
