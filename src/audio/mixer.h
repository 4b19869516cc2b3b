#pragma once

#include "audio/output.h"

#include <gloam/audio.h>

#include <glm/mat3x3.hpp>

#include <functional>

namespace gloam::audio {

/// A volume on its way to another.
struct Fader {
    float value = 1;
    float target = 1;
    double seconds_left = 0;

    void go(float to, double seconds);
    void advance(double seconds);
};

/// A sound that is playing. All above `channel` follows from the calls alone, and never from the output.
struct Playing {
    /// Gives nothing once what it follows has gone.
    using Follower = std::function<std::optional<glm::dvec3>()>;

    std::shared_ptr<const Samples> samples;
    SoundSettings settings;
    std::optional<glm::dvec3> position{};
    Follower follow{};
    Fader volume{};
    Fader presence{}; ///< For fading in and out.
    double seconds = 0;
    bool is_stopping = false;
    bool is_held = false;
    bool has_ended = false;

    std::optional<Output::Channel> channel{};
    bool is_new = true;
};

/// Keeps the time of all voices, and gives the output's channels to the loudest.
class Mixer {
public:
    static constexpr std::size_t most_voices = 4096;

    explicit Mixer(AudioOutput kind);

    /// Gives its ID. With too many voices, the oldest ends.
    std::uint64_t play(const Sound& sound, const SoundSettings& settings, const std::optional<glm::dvec3>& position,
                       Playing::Follower follow);
    /// Null if it has ended.
    [[nodiscard]] Playing* find(std::uint64_t id);
    void set_listener(const Camera& camera);
    void set_paused(bool is_paused);
    void update(double seconds);

    [[nodiscard]] Output* output() const { return output_.get(); }
    [[nodiscard]] bool is_loopback() const { return kind_ == AudioOutput::loopback; }

    std::map<std::string, Fader, std::less<>> groups;

private:
    [[nodiscard]] Mix mix_of(const Playing& voice) const;
    void share_channels();
    void release(Playing& voice);

    AudioOutput kind_;
    std::unique_ptr<Output> output_;
    std::map<std::uint64_t, Playing> voices_;
    std::uint64_t last_id_ = 0;
    glm::dvec3 ear_{0};
    glm::dmat3 to_head_{1};
    bool is_paused_ = false;
};

} // namespace gloam::audio
