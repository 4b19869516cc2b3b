#pragma once

#include "gpu/buffer.h"
#include "gpu/commands.h"

#include <cstring>
#include <vector>

namespace gloam::test {

/// The first `count` items, once all submitted work is done.
template <class T>
std::vector<T> download(gpu::Device& device, const gpu::Buffer& source, std::size_t count) {
    std::vector<T> items(count);
    const VkBufferCopy region{.size = count * sizeof(T)};
    const gpu::Buffer copy(device, "download", region.size, gpu::Memory::download);
    VkCommandBuffer commands = device.borrow_commands().buffer;
    gpu::begin_commands(commands);
    gpu::memory_barrier(commands, gpu::all_work, gpu::transfer_work);
    vkCmdCopyBuffer(commands, source.handle(), copy.handle(), 1, &region);
    gpu::memory_barrier(commands, gpu::transfer_work, gpu::host_reads);
    gpu::end_commands(commands);
    device.wait(device.submit(std::span(&commands, 1)));
    std::memcpy(items.data(), copy.mapped().data(), region.size);
    return items;
}

} // namespace gloam::test
