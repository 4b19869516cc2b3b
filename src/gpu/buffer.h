#pragma once

#include "gpu/device.h"
#include "gpu/handles.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace gloam::gpu {

enum class Memory {
    device,
    upload,   ///< The CPU writes it, in order.
    direct,   ///< The CPU writes it, in order, and shaders read it in place. Most GPUs have little of this.
    download, ///< The CPU reads it.
};

/// A buffer, usable for anything. Its memory is freed once the GPU is done with it.
class Buffer {
public:
    Buffer(Device& device, std::string_view name, std::size_t bytes, Memory memory = Memory::device);
    ~Buffer();
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    [[nodiscard]] VkBuffer handle() const { return handle_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    /// Not for device memory.
    [[nodiscard]] std::span<std::byte> mapped() const { return {mapped_, size_}; }

    template <class T>
    [[nodiscard]] Address<T> address(std::size_t byte_offset = 0) const {
        return {address_ + byte_offset};
    }

private:
    Device* device_;
    VkBuffer handle_ = VK_NULL_HANDLE;
    VmaAllocation allocation_ = VK_NULL_HANDLE;
    std::size_t size_;
    std::byte* mapped_ = nullptr;
    std::uint64_t address_ = 0;
};

constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

} // namespace gloam::gpu
