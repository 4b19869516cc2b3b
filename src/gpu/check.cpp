#include "gpu/check.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <string>

namespace gloam::gpu {
namespace {

std::string describe(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "the machine is out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "the GPU is out of memory; try a smaller picture, a lower quality, or closing other programs";
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost (a driver reset, or a frame that took too long)";
    case VK_ERROR_INITIALIZATION_FAILED:
        return "the driver failed to start";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window was lost";
    default:
        return fmt::format("Vulkan error {}", static_cast<int>(result));
    }
}

} // namespace

void check(VkResult result, std::string_view action) {
    if (result < 0) {
        throw SystemError(fmt::format("cannot {}: {}", action, describe(result)));
    }
}

} // namespace gloam::gpu
