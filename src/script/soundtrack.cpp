#include "script/soundtrack.h"

#include <tuple>

namespace gloam::script {
namespace {

constexpr float level_fade_seconds = 0.2F;

auto fixed_part(const level::SoundRole& role) {
    const SoundSettings& its = role.settings;
    return std::tie(role.sound, role.is_positional, its.loops, its.radius, its.range, its.pauses, its.group);
}

} // namespace

std::int64_t Soundtrack::keep(const Voice& voice, bool outlasts) {
    if (voices_.size() > (2 * swept_size_) + 64) {
        std::erase_if(voices_, [](const auto& pair) { return !pair.second.first.is_playing(); });
        swept_size_ = voices_.size();
    }
    voices_[++last_number_] = {voice, outlasts};
    return last_number_;
}

Voice Soundtrack::voice(std::int64_t number) const {
    const auto found = voices_.find(number);
    return found != voices_.end() ? found->second.first : Voice();
}

std::int64_t Soundtrack::set_music(const std::string& sound, const SoundSettings& settings) {
    Voice playing = voice(music_number_);
    if (sound == music_ && playing.is_playing()) {
        playing.set_volume(settings.volume, settings.fade);
        return music_number_;
    }
    music_number_ = sound.empty() ? 0 : keep(audio.play(media_->sound(sound), settings), true);
    music_ = sound;
    playing.stop(settings.fade);
    return music_number_;
}

const level::SoundRole* Soundtrack::component(const Entity& entity) const {
    const auto found = components_.find(entity.id());
    return found != components_.end() ? &found->second.first : nullptr;
}

void Soundtrack::set_component(const level::SoundRole& role) {
    if (!role.entity) {
        return;
    }
    auto& [own, voice] = components_[role.entity.id()];
    if (own.entity && fixed_part(own) == fixed_part(role)) {
        voice.set_volume(role.settings.volume);
        voice.set_pitch(role.settings.pitch);
    } else {
        const Sound sound = role.sound.empty() ? Sound() : media_->sound(role.sound);
        voice.stop();
        voice = role.is_positional ? audio.play(sound, role.entity, role.settings) : audio.play(sound, role.settings);
    }
    own = role;
}

void Soundtrack::remove_component(const Entity& entity) {
    if (auto removed = components_.extract(entity.id())) {
        removed.mapped().second.stop();
    }
}

void Soundtrack::step(double seconds) {
    for (auto entry = components_.begin(); entry != components_.end();) {
        auto& [role, voice] = entry->second;
        if (!role.entity && role.settings.loops) {
            voice.stop();
        }
        entry = role.entity ? std::next(entry) : components_.erase(entry);
    }
    audio.update(seconds);
}

void Soundtrack::end_level() {
    for (auto& [number, kept] : voices_) {
        if (!kept.second) {
            kept.first.stop(level_fade_seconds);
        }
    }
    for (auto& [id, component] : components_) {
        component.second.stop(level_fade_seconds);
    }
    components_.clear();
}

} // namespace gloam::script
