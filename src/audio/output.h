#pragma once

#include "audio/samples.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <map>
#include <memory>
#include <optional>

struct ALCdevice;
struct ALCcontext;

namespace gloam::audio {

/// How a channel sounds now.
struct Mix {
    float gain = 1; ///< Before `radius / distance`.
    float pitch = 1;
    float radius = 1;
    /// From the listener, who looks along -Z with +X on the right.
    std::optional<glm::vec3> place{};
    bool loops = false;
};

/// An OpenAL device with a context of its own, which is current only within these functions and on their thread.
class Output {
public:
    using Channel = unsigned;
    static constexpr std::size_t channel_count = 96;

    /// Null if the system has no device. It prints nothing.
    static std::unique_ptr<Output> open_device();
    /// Throws `SystemError` if OpenAL refuses.
    static std::unique_ptr<Output> open_loopback(int rate);

    Output(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {}
    ~Output();
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    /// Unset if OpenAL has no room.
    std::optional<Channel> start(const std::shared_ptr<const Samples>& samples, double seconds, const Mix& mix);
    void set(Channel channel, const Mix& mix);
    [[nodiscard]] bool is_playing(Channel channel) const;
    void release(Channel channel);
    /// Frees its copies of the samples that nothing else holds.
    void sweep();
    void render(std::span<glm::vec2> frames);

private:
    ALCdevice* device_;
    ALCcontext* context_;
    std::map<std::shared_ptr<const Samples>, unsigned> buffers_;
    std::vector<Channel> channels_;
};

} // namespace gloam::audio
