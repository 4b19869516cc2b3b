#pragma once

#include "gpu/check.h"

#include <string_view>
#include <utility>
#include <vector>

namespace gloam::gpu {

/// Vulkan's chain of feature structs. It points into itself, so it stays where it is made.
struct Features {
    Features() = default;
    ~Features() = default;
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;

    /// The features that the engine cannot do without, by name.
    std::vector<std::pair<std::string_view, VkBool32*>> required();

    VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
    VkPhysicalDeviceFeatures2 v10{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v12};
};

} // namespace gloam::gpu
