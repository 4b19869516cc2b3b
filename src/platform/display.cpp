#include "platform/display.h"

#include <gloam/error.h>

#include <vulkan/vulkan.h>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

namespace gloam::platform {
namespace {

int display_users = 0;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

VKAPI_ATTR VkResult VKAPI_CALL list_surface_extensions(const char* /*layer*/, std::uint32_t* count,
                                                       VkExtensionProperties* properties) {
    constexpr auto all = std::to_array<VkExtensionProperties>({{"VK_KHR_surface", 1},
                                                               {"VK_KHR_xcb_surface", 1},
                                                               {"VK_KHR_xlib_surface", 1},
                                                               {"VK_KHR_wayland_surface", 1},
                                                               {"VK_KHR_win32_surface", 1}});
    if (properties != nullptr) {
        std::copy_n(all.begin(), std::min<std::size_t>(*count, all.size()), properties);
    } else {
        *count = all.size();
    }
    return VK_SUCCESS;
}

/// GLFW makes no surface unless the loader lists its extension, and the loader lists none of the packaged
/// CPU driver's. So GLFW is told that all are there; it still fails cleanly on an instance that lacks one.
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_vulkan_function(VkInstance instance, const char* name) {
    if (std::string_view(name) == "vkEnumerateInstanceExtensionProperties") {
        return reinterpret_cast<PFN_vkVoidFunction>(list_surface_extensions);
    }
    return vkGetInstanceProcAddr(instance, name);
}

bool start(int platform) {
    glfwInitHint(GLFW_PLATFORM, platform);
    glfwInitVulkanLoader(find_vulkan_function);
    return glfwInit() == GLFW_TRUE;
}

void connect() {
    if (glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_FALSE) {
        if (!start(GLFW_ANY_PLATFORM)) {
            fail("open a window");
        }
        return;
    }
    // X11 comes first, on Wayland desktops too: there every window gets a frame, and the CPU driver can draw.
    const bool has_x11 = !variable("DISPLAY").empty();
    const bool has_wayland = !variable("WAYLAND_DISPLAY").empty();
    if (!has_x11 && !has_wayland) {
        throw SystemError("cannot open a window: there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)");
    }
    const bool connected = (has_x11 && start(GLFW_PLATFORM_X11)) || (has_wayland && start(GLFW_PLATFORM_WAYLAND));
    if (!connected) {
        fail("open a window");
    }
}

} // namespace

Display::Display() {
    if (display_users == 0) {
        connect();
    }
    ++display_users;
}

Display::~Display() {
    if (--display_users == 0) {
        glfwTerminate();
    }
}

void fail(std::string_view action) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw SystemError(fmt::format("cannot {}: {}", action, cause != nullptr ? cause : "the window system failed"));
}

} // namespace gloam::platform
