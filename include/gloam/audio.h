#pragma once

#include <gloam/camera.h>
#include <gloam/entity.h>
#include <gloam/reflect.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam {

namespace audio {
class Mixer;
struct Samples;
} // namespace audio

/// Samples in memory, which never change. Copies share them.
class Sound {
public:
    /// It is silent, and has no length.
    Sound() = default;
    /// From -1 to 1, with the left and the right alternating if there are two channels. Throws `Error` for any other
    /// number of channels, a rate outside 1,000 to 384,000 Hz, a NaN, or more than 2^26 samples.
    Sound(std::span<const float> samples, int channels, int rate);

    explicit operator bool() const { return samples_ != nullptr; }
    [[nodiscard]] int channels() const;
    /// In Hz.
    [[nodiscard]] int sample_rate() const;
    /// Seconds.
    [[nodiscard]] double duration() const;
    /// As they are kept.
    [[nodiscard]] std::span<const std::int16_t> samples() const;

private:
    friend detail::Access;
    friend audio::Mixer;
    explicit Sound(std::shared_ptr<const audio::Samples> samples);
    std::shared_ptr<const audio::Samples> samples_;
};

/// Reads a WAV, Ogg or FLAC file. Throws `Error` with the file and the cause.
Sound load_sound(const std::filesystem::path& path);
/// Synthesises one of `sound_names`. Throws `Error`, listing those, for any other.
Sound make_sound(std::string_view name);
/// What a level names as `builtin:NAME`.
std::span<const std::string_view> sound_names();

/// How a sound is played. One with a place is heard at `radius / distance` of its volume, and that fades evenly to
/// nothing over the last quarter of its `range`.
struct SoundSettings {
    float volume = 1;
    float pitch = 1;
    bool loops = false;
    float fade = 0;
    float radius = 3;
    float range = 100;
    bool pauses = true;
    std::string group = "effects"; ///< Any name. See `Audio::set_volume`.

    void reflect(Fields& fields) {
        fields.add("volume", &volume, {.doc = "Multiplies its samples.", .min = 0, .max = 16});
        fields.add("pitch", &pitch, {.doc = "2 is twice as fast, and an octave up.", .min = 0.1, .max = 10});
        fields.add("loops", &loops, {.doc = "It starts again when it ends."});
        fields.add("fade", &fade, {.doc = "It rises from silence over this time.", .unit = "s", .min = 0, .max = 3600});
        fields.add("radius", &radius,
                   {.doc = "Within this it has its full volume.", .unit = "m", .min = 0.01, .max = 1e6});
        fields.add("range", &range, {.doc = "Beyond this it is silent.", .unit = "m", .min = 0.01, .max = 1e6});
        fields.add("pauses", &pauses, {.doc = "It waits while the game is paused."});
    }
};

/// One playing of a sound. Dropping it does not stop that, and once that has ended these do nothing.
class Voice {
public:
    /// No voice.
    Voice() = default;

    /// It has not ended, as the seconds given to `Audio::update` count. No device has a say in this.
    [[nodiscard]] bool is_playing() const;
    // These throw `Error` for a value that `SoundSettings` would not take. Fades are in seconds.
    void stop(float fade = 0);
    void set_volume(float volume, float fade = 0);
    void set_pitch(float pitch);
    /// From now on it is there, and follows no entity.
    void set_position(const glm::dvec3& position);

private:
    friend detail::Access;
    Voice(std::weak_ptr<audio::Mixer> mixer, std::uint64_t id);
    std::weak_ptr<audio::Mixer> mixer_;
    std::uint64_t id_ = 0;
};

/// Where an `Audio` plays.
enum class AudioOutput {
    none,
    /// The system's, which the first sound opens. With none, all goes on in silence.
    device,
    /// What `Audio::mix` gives.
    loopback,
};

/// Plays sounds. Copies refer to the same one. Use it from one thread at a time.
class Audio {
public:
    static constexpr int loopback_rate = 48'000; ///< Hz.

    /// It opens no device yet.
    explicit Audio(AudioOutput output = AudioOutput::device);

    // Each is heard from the next `update`. These throw `Error` for settings that are out of range.

    /// With no place, as for music.
    Voice play(const Sound& sound, const SoundSettings& settings = {});
    /// From a place in the world, in metres.
    Voice play(const Sound& sound, const glm::dvec3& position, const SoundSettings& settings = {});
    /// It follows the entity. When that is destroyed a loop ends, and any other sound finishes where it is.
    Voice play(const Sound& sound, const Entity& entity, const SoundSettings& settings = {});

    /// Sounds with a place are heard from its eye, as it faces.
    void set_listener(const Camera& camera);
    /// Call it in each frame. It advances sounds and fades, and hands all changes to the output.
    void update(double seconds);

    /// A group's volume multiplies its sounds, and that of `master` all of them. Each starts at 1, and may be up to 16.
    /// Fades are in seconds.
    void set_volume(std::string_view group, float volume, float fade = 0);
    /// Where any fade will end.
    [[nodiscard]] float volume(std::string_view group) const;
    /// Holds the sounds that are playing now and have `pauses`. Those that start later are heard.
    void set_paused(bool paused);

    /// A device or a loopback has been opened.
    [[nodiscard]] bool is_audible() const;
    /// The next samples of a loopback, left and right. Throws `Error` for any other output.
    [[nodiscard]] std::vector<glm::vec2> mix(int count);

private:
    std::shared_ptr<audio::Mixer> mixer_;
};

} // namespace gloam
