#pragma once

#include "core/jobs.h"
#include "graph/pass.h"
#include "graph/timers.h"

#include <array>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::graph {

/// Collects a frame's resources and passes, derives the barriers, records on several threads and
/// submits. Passes act as if they ran in the order in which they were added. Two frames may be in flight.
class Graph {
public:
    Graph(gpu::Device& device, Jobs& jobs);

    /// Drops whatever an abandoned frame left, and waits until there is room for another in flight.
    /// With `overlaps`, passes that are independent run at once, and share their time evenly.
    void begin_frame(bool overlaps = false);

    /// Its contents are undefined until a pass of this frame writes them.
    template <class T>
    Buffer<T> buffer(std::string_view name, std::size_t count) {
        return {resources_.acquire_buffer(name, count * sizeof(T)).handle, 0, count};
    }
    Image image(std::string_view name, const gpu::ImageInfo& info) { return kept_image(name, info).handle; }

    /// Kept for as long as every frame asks for it alike.
    Kept<Image> kept_image(std::string_view name, const gpu::ImageInfo& info);
    template <class T>
    Kept<Buffer<T>> kept_buffer(std::string_view name, std::size_t count) {
        const auto kept = resources_.acquire_buffer(name, count * sizeof(T));
        return {{kept.handle, 0, count}, kept.is_new || abandoned_};
    }
    /// Likewise, but a larger `count` keeps what it holds, and adds zeros.
    template <class T>
    Kept<Buffer<T>> growing_buffer(std::string_view name, std::size_t count) {
        const auto kept = grow(name, count * sizeof(T));
        return {{kept.handle, 0, count}, kept.is_new || abandoned_};
    }
    History<Image> image_history(std::string_view name, const gpu::ImageInfo& info);
    template <class T>
    History<Buffer<T>> buffer_history(std::string_view name, std::size_t count) {
        const auto current = resources_.acquire_buffer(name, count * sizeof(T));
        const auto previous = resources_.acquire_buffer(name, count * sizeof(T));
        resources_.swap(current.handle, previous.handle);
        return {{current.handle, 0, count}, {previous.handle, 0, count}, current.is_new || abandoned_};
    }

    /// A small array from the CPU that any pass of this frame may read.
    template <class T>
    gpu::Address<const T> constants(std::span<const T> values) {
        const Constants::Place place = constants_.add(std::as_bytes(values));
        return place.buffer->template address<const T>(place.offset);
    }

    /// Likewise for a large one that is not empty. The caller fills it, on any threads, before the next `flush`.
    template <class T>
    std::pair<gpu::Address<const T>, std::span<T>> constants_to_fill(std::size_t count) {
        const auto [place, bytes] = constants_.reserve(count * sizeof(T));
        return {place.buffer->template address<const T>(place.offset), {reinterpret_cast<T*>(bytes.data()), count}};
    }

    /// The pass is good until the next `flush` or `submit`.
    Pass& add_pass(std::string name);

    /// The passes that `build` adds all take `name`. Its resources are apart from the frame's, but shared with other
    /// asides of that `kind`, which must ask for the same sizes.
    void add_aside(const std::string& name, const std::string& kind, const std::function<void()>& build);

    /// Hands a buffer's contents at the end of this frame to `receive`, once the GPU has finished it.
    template <class T>
    void read_back(const Buffer<T>& source, std::function<void(std::span<const T>)> receive) {
        readbacks_.push_back({source.id, source.byte_offset(), source.byte_size(),
                              [receive = std::move(receive)](std::span<const std::byte> bytes) {
                                  std::vector<T> values(bytes.size() / sizeof(T));
                                  std::memcpy(values.data(), bytes.data(), bytes.size());
                                  receive(values);
                              }});
    }

    /// The image behind a handle, for use outside the graph.
    [[nodiscard]] std::shared_ptr<gpu::Image> share(const Image& image) const { return resources_.image(image.id); }

    /// Runs `action` once the passes so far are submitted, and never if they are abandoned.
    void after_submit(std::function<void()> action) { after_submit_.push_back(std::move(action)); }

    /// In a frame that overlaps its passes and found the GPU idle, starts those added so far, so that they run while
    /// the rest are added. They then overlap no later ones. Otherwise it does nothing.
    void flush();
    void submit(const gpu::Presentation& presentation = {});
    /// Waits for every submitted frame.
    void wait();

    /// Of the last frame that is known to have finished.
    [[nodiscard]] std::vector<PassTime> pass_times() const;

private:
    struct Readback {
        std::uint32_t id;
        std::size_t offset;
        std::size_t size;
        std::function<void(std::span<const std::byte>)> receive;
    };
    struct InFlight {
        gpu::Ticket ticket = 0;    ///< 0 if there is no frame.
        std::deque<Timers> timers; ///< The first `submissions` are in use.
        std::size_t submissions = 0;
        std::vector<Readback> readbacks;
        std::unique_ptr<gpu::Buffer> readback_buffer;
    };

    Kept<std::uint32_t> grow(std::string_view name, std::size_t bytes);
    void add_readback_pass(InFlight& frame);
    void submit_passes(InFlight& frame, const gpu::Presentation& presentation);
    std::vector<VkCommandBuffer> record(Timers& timers);
    void finish(InFlight& frame);

    gpu::Device* device_;
    Jobs* jobs_;
    Resources resources_;
    Constants constants_;
    std::deque<Pass> passes_;
    std::optional<std::string> aside_;
    std::vector<Readback> readbacks_;
    std::vector<std::function<void()>> after_submit_;
    std::array<InFlight, 2> in_flight_;
    std::size_t frame_number_ = 0;
    bool overlaps_ = false;
    bool may_flush_ = false;
    bool building_ = false;
    bool abandoned_ = false;           ///< The last frame was never submitted, so nothing kept can be trusted.
    std::vector<PassTime> pass_times_; ///< One for each pass, so names repeat.
};

} // namespace gloam::graph
