#pragma once

#include "gpu/instance.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace gloam::gpu {

/// A physical device, and what the engine needs to know about it.
struct Adapter {
    std::shared_ptr<Instance> instance;
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    std::uint32_t queue_family = 0;
    std::string lacks; ///< Why it cannot be used; empty if it can.
    bool has_swapchain = false;
    bool has_64_bit_atomics = false;
    bool has_bc7 = false;
    /// Of its largest heap.
    std::uint64_t memory_bytes = 0;
    bool is_compute_part = false; ///< A data-centre GPU, with next to no raster hardware.

    [[nodiscard]] std::string name() const { return properties.deviceName; }
    [[nodiscard]] bool is_cpu() const { return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }
};

/// The best usable device that matches `request` (see `EngineSettings::device`). Throws `Error` if
/// none matches and `SystemError` if none is usable, listing those that there are.
Adapter choose_adapter(std::string_view request, bool validation, Log& log);

} // namespace gloam::gpu
