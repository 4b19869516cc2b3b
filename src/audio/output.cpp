#include "audio/output.h"

#include <gloam/error.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <mutex>

namespace gloam::audio {
namespace {

/// Of a source, in metres. Within it the sound spreads, and so does not jump from ear to ear as it passes the head.
constexpr float voice_radius = 0.25F;
constexpr float highest_gain = 16;

class Current {
public:
    explicit Current(ALCcontext* context) { alcSetThreadContext(context); }
    ~Current() { alcSetThreadContext(outer_); }
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;

private:
    ALCcontext* outer_ = alcGetThreadContext();
};

/// ALSA, JACK and OpenAL all print as they fail to find a device, and OpenAL gives no way to stop the first two.
class Hush {
public:
    Hush() {
        std::fflush(stderr);
        if (const int sink = open("/dev/null", O_WRONLY | O_CLOEXEC); sink >= 0) {
            dup2(saved_ >= 0 ? sink : STDERR_FILENO, STDERR_FILENO);
            close(sink);
        }
    }
    ~Hush() {
        if (saved_ >= 0) {
            std::fflush(stderr);
            dup2(saved_, STDERR_FILENO);
            close(saved_);
        }
    }
    Hush(const Hush&) = delete;
    Hush& operator=(const Hush&) = delete;

private:
    static inline std::mutex turns;
    std::scoped_lock<std::mutex> lock_{turns};
    int saved_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
};

std::unique_ptr<Output> with_context(ALCdevice* device, const ALCint* attributes) {
    if (device == nullptr) {
        return nullptr;
    }
    auto* const context = alcCreateContext(device, attributes);
    if (context == nullptr) {
        alcCloseDevice(device);
        return nullptr;
    }
    return std::make_unique<Output>(device, context);
}

} // namespace

std::unique_ptr<Output> Output::open_device() {
    const Hush hush;
    return with_context(alcOpenDevice(nullptr), nullptr);
}

std::unique_ptr<Output> Output::open_loopback(int rate) {
    const std::array<std::array<ALCint, 2>, 6> attributes{{{ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                                           {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                                           {ALC_FREQUENCY, rate},
                                                           {ALC_OUTPUT_MODE_SOFT, ALC_STEREO_BASIC_SOFT},
                                                           {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},
                                                           {0, 0}}};
    const Hush hush;
    std::unique_ptr output = with_context(alcLoopbackOpenDeviceSOFT(nullptr), attributes[0].data());
    if (!output) {
        throw SystemError("OpenAL cannot open a loopback device");
    }
    return output;
}

Output::~Output() {
    {
        const Current current(context_);
        alDeleteSources(static_cast<ALsizei>(channels_.size()), channels_.data());
        for (const auto& [samples, buffer] : buffers_) {
            alDeleteBuffers(1, &buffer);
        }
    }
    alcDestroyContext(context_);
    alcCloseDevice(device_);
}

std::optional<Output::Channel> Output::start(const std::shared_ptr<const Samples>& samples, double seconds,
                                             const Mix& mix) {
    const Current current(context_);
    const auto [entry, is_new] = buffers_.try_emplace(samples);
    if (is_new) {
        alGenBuffers(1, &entry->second);
        alBufferData(entry->second, samples->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
                     samples->values.data(), static_cast<ALsizei>(std::span(samples->values).size_bytes()),
                     samples->rate);
    }
    Channel channel = 0;
    alGenSources(1, &channel);
    if (channel == 0) {
        return std::nullopt;
    }
    alSourcei(channel, AL_BUFFER, static_cast<ALint>(entry->second));
    alSourcei(channel, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(channel, AL_MAX_GAIN, highest_gain);
    alSourcef(channel, AL_SOURCE_RADIUS, voice_radius);
    const int frames = static_cast<int>(samples->values.size()) / samples->channels;
    alSourcei(channel, AL_SAMPLE_OFFSET, static_cast<int>(seconds * samples->rate) % frames);
    set(channel, mix);
    alSourcePlay(channel);
    return channels_.emplace_back(channel);
}

void Output::set(Channel channel, const Mix& mix) {
    const Current current(context_);
    const glm::vec3 place = mix.place.value_or(glm::vec3(0));
    alSourcei(channel, AL_SOURCE_SPATIALIZE_SOFT, mix.place ? AL_TRUE : AL_FALSE);
    alSourcei(channel, AL_LOOPING, mix.loops ? AL_TRUE : AL_FALSE);
    alSource3f(channel, AL_POSITION, place.x, place.y, place.z);
    alSourcef(channel, AL_REFERENCE_DISTANCE, mix.radius);
    alSourcef(channel, AL_PITCH, mix.pitch);
    alSourcef(channel, AL_GAIN, mix.gain);
}

bool Output::is_playing(Channel channel) const {
    const Current current(context_);
    ALint state = AL_STOPPED;
    alGetSourcei(channel, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

void Output::release(Channel channel) {
    const Current current(context_);
    alSourceStop(channel);
    alDeleteSources(1, &channel);
    std::erase(channels_, channel);
}

void Output::sweep() {
    const Current current(context_);
    std::erase_if(buffers_, [](const auto& pair) {
        if (pair.first.use_count() > 1) {
            return false;
        }
        alDeleteBuffers(1, &pair.second);
        return true;
    });
}

void Output::render(std::span<glm::vec2> frames) {
    alcRenderSamplesSOFT(device_, frames.data(), static_cast<ALCsizei>(frames.size()));
}

} // namespace gloam::audio
