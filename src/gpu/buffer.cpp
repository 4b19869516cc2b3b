#include "gpu/buffer.h"

#include <fmt/format.h>
#include <vma/vk_mem_alloc.h>

#include <algorithm>

namespace gloam::gpu {
namespace {

/// Shaders declare that arrays of structs start at such a multiple, which allows wide loads.
constexpr std::size_t alignment = 16;

} // namespace

Buffer::Buffer(Device& device, std::string_view name, std::size_t bytes, Memory memory)
    : device_(&device), size_(bytes) {
    VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                            .size = round_up(std::max(bytes, alignment), alignment),
                            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VmaAllocationCreateInfo allocation{.usage = VMA_MEMORY_USAGE_AUTO};
    const bool is_for_shaders = memory == Memory::device || memory == Memory::direct;
    if (is_for_shaders) {
        info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    }
    if (memory != Memory::device) {
        allocation.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT;
        allocation.flags |= memory != Memory::download ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                       : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
        allocation.requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    }
    VmaAllocationInfo allocated{};
    check(vmaCreateBufferWithAlignment(device.allocator(), &info, &allocation, alignment, &handle_, &allocation_,
                                       &allocated),
          fmt::format("allocate {} MiB for {}", bytes >> 20U, name));
    mapped_ = static_cast<std::byte*>(allocated.pMappedData);
    device.set_name(VK_OBJECT_TYPE_BUFFER, reinterpret_cast<std::uint64_t>(handle_), name);

    if (is_for_shaders) {
        const VkBufferDeviceAddressInfo address{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                                .buffer = handle_};
        address_ = vkGetBufferDeviceAddress(device.handle(), &address);
    }
}

Buffer::~Buffer() {
    device_->retire([allocator = device_->allocator(), handle = handle_, allocation = allocation_] {
        vmaDestroyBuffer(allocator, handle, allocation);
    });
}

} // namespace gloam::gpu
