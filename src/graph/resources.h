#pragma once

#include "gpu/buffer.h"
#include "gpu/image.h"
#include "graph/handles.h"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gloam::graph {

/// The buffers and images behind a frame's handles. A frame that asks for the same names as the last
/// one gets the same resources, so a steady frame allocates nothing.
class Resources {
public:
    explicit Resources(gpu::Device& device) : device_(&device) {}

    /// With `outgrown`, a buffer in use that has become too small is handed over there, and the result is not new.
    Kept<std::uint32_t> acquire_buffer(std::string_view name, std::size_t bytes,
                                       std::shared_ptr<gpu::Buffer>* outgrown = nullptr);
    Kept<std::uint32_t> acquire_image(std::string_view name, const gpu::ImageInfo& info);
    /// Exchanges what two handles, and their names in later frames, refer to.
    void swap(std::uint32_t a, std::uint32_t b);

    [[nodiscard]] const gpu::Buffer& buffer(std::uint32_t id) const { return *in_use_[id]->buffer; }
    [[nodiscard]] const std::shared_ptr<gpu::Image>& image(std::uint32_t id) const { return in_use_[id]->image; }

    /// Until it ends, names get this prefix. Using it again in the frame gives the same handles again.
    void begin_scope(std::string prefix);
    void end_scope() { prefix_.clear(); }

    /// Passes that run only now and then keep their buffers for this long.
    static constexpr int most_idle_frames = 300;

    /// Ends the handles. Frees the images that this frame did not ask for, and buffers that have long been idle.
    void end_frame();

private:
    struct Entry {
        std::unique_ptr<gpu::Buffer> buffer;
        std::shared_ptr<gpu::Image> image;
        int idle_frames = 0;
    };
    /// A name may be asked for several times in a frame.
    struct Named {
        std::vector<std::unique_ptr<Entry>> entries;
        std::vector<std::uint32_t> handles; ///< Of those that this frame uses.
        std::size_t next = 0;
    };

    std::uint32_t acquire(std::string_view name);

    gpu::Device* device_;
    std::map<std::string, Named, std::less<>> by_name_;
    std::vector<Entry*> in_use_;
    std::string prefix_;
};

} // namespace gloam::graph
