#pragma once

#include "gpu/buffer.h"
#include "gpu/image.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace gloam::gpu {

/// Moves data to and from the GPU. Uploads run ahead of the next submission and after all earlier
/// ones, so a frame sees them whole and frames in flight do not see them at all. Between two
/// submissions, uploads to one buffer must not overlap.
class Transfer {
public:
    explicit Transfer(Device& device) : device_(&device) {}

    /// Puts a new image in the general layout.
    void initialise(const Image& image);
    void upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes);
    /// Likewise for what the caller writes to the result, on any threads, before the next submission.
    std::span<std::byte> reserve(const Buffer& buffer, std::size_t offset, std::size_t size);
    /// Fills the top level and makes the mipmaps from it.
    void upload(const Image& image, std::span<const std::byte> pixels);
    /// Fills every level of an image. `levels` holds them one after another, the top one first.
    void upload_levels(const Image& image, std::span<const std::byte> levels);
    /// Waits for all submitted work.
    void download(const Image& image, std::span<std::byte> pixels);

    /// Submits and waits if much is staged, so that a large scene is not held in memory twice.
    void limit_staging();

    /// Since the device was opened.
    [[nodiscard]] std::uint64_t uploaded_bytes() const { return uploaded_bytes_; }

    /// Ends and hands over the pending commands; null if there are none.
    VkCommandBuffer finish();

private:
    struct Staged {
        VkBuffer buffer;
        std::size_t offset;
        std::span<std::byte> bytes;
    };

    VkCommandBuffer commands();
    Staged stage(std::span<const std::byte> bytes);
    Staged make_room(std::size_t size);

    Device* device_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    std::shared_ptr<Buffer> chunk_;
    std::size_t chunk_used_ = 0;
    std::size_t staged_bytes_ = 0;
    std::uint64_t uploaded_bytes_ = 0;
    std::vector<std::shared_ptr<Buffer>> idle_chunks_;
};

} // namespace gloam::gpu
