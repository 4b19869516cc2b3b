#pragma once

#include "gpu/adapter.h"

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

VK_DEFINE_HANDLE(VmaAllocator)
VK_DEFINE_HANDLE(VmaAllocation)

namespace gloam::gpu {

class Bindless;
class Pipelines;
class Transfer;

/// A submission's number. They finish in order.
using Ticket = std::uint64_t;

/// A command buffer with a pool of its own, so that any thread can record it.
struct CommandList {
    VkCommandPool pool = VK_NULL_HANDLE;
    VkCommandBuffer buffer = VK_NULL_HANDLE;
};

/// The semaphores that tie a submission to a swapchain image.
struct Presentation {
    VkSemaphore acquired = VK_NULL_HANDLE;
    VkSemaphore drawn = VK_NULL_HANDLE;
};

/// The logical device with its one queue, memory, descriptor table and pipelines.
class Device {
public:
    /// An empty `cache_folder` keeps no pipeline cache.
    Device(Adapter adapter, const std::filesystem::path& cache_folder);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    [[nodiscard]] const Adapter& adapter() const { return adapter_; }
    [[nodiscard]] VkDevice handle() const { return handle_; }
    [[nodiscard]] VkQueue queue() const { return queue_; }
    [[nodiscard]] VmaAllocator allocator() const { return allocator_; }
    [[nodiscard]] Bindless& bindless() const { return *bindless_; }
    [[nodiscard]] Pipelines& pipelines() const { return *pipelines_; }
    [[nodiscard]] Transfer& transfer() const { return *transfer_; }

    /// A list, not yet begun, that is lent until the next submission has finished.
    CommandList borrow_commands();
    /// Submits the pending uploads and then `buffers`, which have been ended.
    Ticket submit(std::span<const VkCommandBuffer> buffers, const Presentation& presentation = {});
    void wait(Ticket ticket);
    /// All that was submitted has finished.
    [[nodiscard]] bool is_idle() const;

    /// Runs `release` once the GPU has finished all work up to and including the next submission.
    void retire(std::function<void()> release);

    void set_name(VkObjectType type, std::uint64_t object, std::string_view name) const;
    void begin_label(VkCommandBuffer commands, const char* name) const;
    void end_label(VkCommandBuffer commands) const;

    [[nodiscard]] std::uint64_t allocated_bytes() const;

private:
    void open();
    void close();
    void release_up_to(Ticket ticket);

    Adapter adapter_;
    VkDevice handle_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
    VmaAllocator allocator_ = VK_NULL_HANDLE;
    VkSemaphore timeline_ = VK_NULL_HANDLE;
    Ticket submitted_ = 0;
    std::deque<std::pair<Ticket, std::function<void()>>> retired_;
    std::vector<CommandList> idle_commands_;
    std::unique_ptr<Bindless> bindless_;
    std::unique_ptr<Pipelines> pipelines_;
    std::unique_ptr<Transfer> transfer_;
    PFN_vkSetDebugUtilsObjectNameEXT set_name_ = nullptr;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label_ = nullptr;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label_ = nullptr;
};

} // namespace gloam::gpu
