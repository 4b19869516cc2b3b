#include "gpu/device.h"

#include "gpu/bindless.h"
#include "gpu/features.h"
#include "gpu/pipelines.h"
#include "gpu/transfer.h"

#include <vma/vk_mem_alloc.h>

#include <array>
#include <chrono>
#include <limits>
#include <string>

namespace gloam::gpu {
namespace {

constexpr std::chrono::milliseconds longest_spin(4);

/// A block is held for as long as anything in it is, so larger ones strand gigabytes after a change of size.
constexpr VkDeviceSize memory_block_bytes = VkDeviceSize{32} << 20U;

/// A debugger, a profiler or the validation layer. Labels cost a tenth of a frame's CPU time, and only those read them.
bool has_tool_attached(const Adapter& adapter) {
    std::uint32_t count = 0;
    check(vkGetPhysicalDeviceToolProperties(adapter.handle, &count, nullptr), "list Vulkan's tools");
    return count > 0;
}

} // namespace

Device::Device(Adapter adapter, const std::filesystem::path& cache_folder) : adapter_(std::move(adapter)) {
    try {
        open();
        bindless_ = std::make_unique<Bindless>(handle_, adapter_.properties.limits.maxSamplerAnisotropy);
        pipelines_ = std::make_unique<Pipelines>(*this, cache_folder);
        transfer_ = std::make_unique<Transfer>(*this);
    } catch (...) {
        close();
        throw;
    }
}

Device::~Device() {
    close();
}

void Device::open() {
    Features features;
    for (const auto& [name, enabled] : features.required()) {
        *enabled = VK_TRUE;
    }
    features.v12.shaderBufferInt64Atomics = adapter_.has_64_bit_atomics ? VK_TRUE : VK_FALSE;
    features.v10.features.textureCompressionBC = adapter_.has_bc7 ? VK_TRUE : VK_FALSE;
    std::vector<const char*> extensions{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
    if (adapter_.has_swapchain) {
        extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    }
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue_info{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                             .queueFamilyIndex = adapter_.queue_family,
                                             .queueCount = 1,
                                             .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.v10,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue_info,
                                  .enabledExtensionCount = count_of(extensions),
                                  .ppEnabledExtensionNames = extensions.data()};
    check(vkCreateDevice(adapter_.handle, &info, nullptr, &handle_), "open " + adapter_.name());
    vkGetDeviceQueue(handle_, adapter_.queue_family, 0, &queue_);

    VkInstance instance = adapter_.instance->handle();
    set_name_ = find_function<PFN_vkSetDebugUtilsObjectNameEXT>(instance, "vkSetDebugUtilsObjectNameEXT");
    if (has_tool_attached(adapter_)) {
        begin_label_ = find_function<PFN_vkCmdBeginDebugUtilsLabelEXT>(instance, "vkCmdBeginDebugUtilsLabelEXT");
        end_label_ = find_function<PFN_vkCmdEndDebugUtilsLabelEXT>(instance, "vkCmdEndDebugUtilsLabelEXT");
    }

    const VmaAllocatorCreateInfo allocator_info{.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
                                                .physicalDevice = adapter_.handle,
                                                .device = handle_,
                                                .preferredLargeHeapBlockSize = memory_block_bytes,
                                                .instance = instance,
                                                .vulkanApiVersion = VK_API_VERSION_1_3};
    check(vmaCreateAllocator(&allocator_info, &allocator_), "set up GPU memory");

    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo semaphore_info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
    check(vkCreateSemaphore(handle_, &semaphore_info, nullptr, &timeline_), "create a semaphore");
}

void Device::close() {
    if (handle_ == VK_NULL_HANDLE) {
        return;
    }
    constexpr Ticket everything = std::numeric_limits<Ticket>::max();
    vkDeviceWaitIdle(handle_);
    release_up_to(everything); // hands staging memory back to the transfer
    transfer_.reset();
    release_up_to(everything);
    pipelines_.reset();
    bindless_.reset();
    for (const CommandList& list : idle_commands_) {
        vkDestroyCommandPool(handle_, list.pool, nullptr);
    }
    vkDestroySemaphore(handle_, timeline_, nullptr);
    vmaDestroyAllocator(allocator_);
    vkDestroyDevice(handle_, nullptr);
}

CommandList Device::borrow_commands() {
    CommandList list;
    if (idle_commands_.empty()) {
        const VkCommandPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                                .queueFamilyIndex = adapter_.queue_family};
        check(vkCreateCommandPool(handle_, &pool_info, nullptr, &list.pool), "create a command pool");
        const VkCommandBufferAllocateInfo buffer_info{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = list.pool, .commandBufferCount = 1};
        check(vkAllocateCommandBuffers(handle_, &buffer_info, &list.buffer), "create a command buffer");
    } else {
        list = idle_commands_.back();
        idle_commands_.pop_back();
        check(vkResetCommandPool(handle_, list.pool, 0), "reset a command pool");
    }
    retire([this, list] { idle_commands_.push_back(list); });
    return list;
}

Ticket Device::submit(std::span<const VkCommandBuffer> buffers, const Presentation& presentation) {
    std::vector<VkCommandBufferSubmitInfo> lists;
    const auto add = [&](VkCommandBuffer buffer) {
        lists.push_back({.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, .commandBuffer = buffer});
    };
    if (VkCommandBuffer uploads = transfer_->finish()) {
        add(uploads);
    }
    for (VkCommandBuffer buffer : buffers) {
        add(buffer);
    }

    const auto at = [](VkSemaphore semaphore, std::uint64_t value, VkPipelineStageFlags2 stage) {
        return VkSemaphoreSubmitInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                     .semaphore = semaphore,
                                     .value = value,
                                     .stageMask = stage};
    };
    const bool presents = presentation.acquired != VK_NULL_HANDLE;
    const auto acquired = at(presentation.acquired, 0, VK_PIPELINE_STAGE_2_BLIT_BIT);
    const std::array signals{at(timeline_, submitted_ + 1, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT),
                             at(presentation.drawn, 0, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT)};
    const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                             .waitSemaphoreInfoCount = presents ? 1U : 0U,
                             .pWaitSemaphoreInfos = &acquired,
                             .commandBufferInfoCount = count_of(lists),
                             .pCommandBufferInfos = lists.data(),
                             .signalSemaphoreInfoCount = presents ? 2U : 1U,
                             .pSignalSemaphoreInfos = signals.data()};
    check(vkQueueSubmit2(queue_, 1, &info, VK_NULL_HANDLE), "submit a frame");
    return ++submitted_;
}

void Device::wait(Ticket ticket) {
    // With nothing queued behind it, the time that a sleeping thread takes to wake is added to the frame.
    if (ticket == submitted_ && !adapter_.is_cpu()) {
        const auto give_up = std::chrono::steady_clock::now() + longest_spin;
        while (!is_idle() && std::chrono::steady_clock::now() < give_up) {
        }
    }
    const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &timeline_,
                                   .pValues = &ticket};
    check(vkWaitSemaphores(handle_, &info, std::numeric_limits<std::uint64_t>::max()), "finish a frame");
    release_up_to(ticket);
}

bool Device::is_idle() const {
    Ticket done = 0;
    check(vkGetSemaphoreCounterValue(handle_, timeline_, &done), "finish a frame");
    return done == submitted_;
}

void Device::retire(std::function<void()> release) {
    retired_.emplace_back(submitted_ + 1, std::move(release));
}

void Device::release_up_to(Ticket ticket) {
    while (!retired_.empty() && retired_.front().first <= ticket) {
        const std::function<void()> release = std::move(retired_.front().second);
        retired_.pop_front();
        release();
    }
}

void Device::set_name(VkObjectType type, std::uint64_t object, std::string_view name) const {
    const std::string text(name);
    const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = object,
                                             .pObjectName = text.c_str()};
    set_name_(handle_, &info);
}

void Device::begin_label(VkCommandBuffer commands, const char* name) const {
    if (begin_label_ != nullptr) {
        const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name};
        begin_label_(commands, &label);
    }
}

void Device::end_label(VkCommandBuffer commands) const {
    if (end_label_ != nullptr) {
        end_label_(commands);
    }
}

std::uint64_t Device::allocated_bytes() const {
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
    vmaGetHeapBudgets(allocator_, heaps.data());
    std::uint64_t bytes = 0;
    for (const VmaBudget& heap : heaps) {
        bytes += heap.statistics.allocationBytes;
    }
    return bytes;
}

} // namespace gloam::gpu
