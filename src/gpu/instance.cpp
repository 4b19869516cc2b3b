#include "gpu/instance.h"

#include <gloam/error.h>

#include <algorithm>
#include <string_view>
#include <vector>

#ifndef _WIN32
#include <dlfcn.h>
#endif

namespace gloam::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* message, void* log) {
    static_cast<Log*>(log)->write(Severity::error, message->pMessage);
    return VK_FALSE;
}

/// The program's library search path leads to it. It stays loaded, as LLVM does not survive unloading.
PFN_vkGetInstanceProcAddrLUNARG load_packaged_cpu_driver() {
#ifdef _WIN32
    return nullptr;
#else
    void* library = dlopen("libvulkan_lvp.so", RTLD_NOW | RTLD_LOCAL);
    void* entry = library != nullptr ? dlsym(library, "vk_icdGetInstanceProcAddr") : nullptr;
    return reinterpret_cast<PFN_vkGetInstanceProcAddrLUNARG>(entry);
#endif
}

/// The device is opened before anyone knows whether a window will follow, so take every kind on offer.
void add_window_extensions(std::vector<const char*>& extensions) {
    const auto offered = enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr);
    for (const char* name : {"VK_KHR_surface", "VK_KHR_xcb_surface", "VK_KHR_xlib_surface", "VK_KHR_wayland_surface",
                             "VK_KHR_win32_surface"}) {
        if (std::ranges::any_of(offered, [&](const auto& it) { return std::string_view(it.extensionName) == name; })) {
            extensions.push_back(name);
        }
    }
}

} // namespace

std::unique_ptr<Instance> Instance::create(Drivers drivers, bool validation, Log& log) {
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Gloam", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    std::vector<const char*> extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME};

    VkDirectDriverLoadingInfoLUNARG driver{.sType = VK_STRUCTURE_TYPE_DIRECT_DRIVER_LOADING_INFO_LUNARG};
    const VkDirectDriverLoadingListLUNARG only_that_driver{.sType = VK_STRUCTURE_TYPE_DIRECT_DRIVER_LOADING_LIST_LUNARG,
                                                           .mode = VK_DIRECT_DRIVER_LOADING_MODE_EXCLUSIVE_LUNARG,
                                                           .driverCount = 1,
                                                           .pDrivers = &driver};
    if (drivers == Drivers::packaged_cpu) {
        driver.pfnGetInstanceProcAddr = load_packaged_cpu_driver();
        if (driver.pfnGetInstanceProcAddr == nullptr) {
            return nullptr;
        }
        info.pNext = &only_that_driver;
        // The loader cannot list the extensions of a driver that it has yet to be given.
        extensions.insert(extensions.end(), {VK_LUNARG_DIRECT_DRIVER_LOADING_EXTENSION_NAME, "VK_KHR_surface",
                                             "VK_KHR_xcb_surface", "VK_KHR_xlib_surface"});
    } else {
        add_window_extensions(extensions);
    }

    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT synchronisation{validation_layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1,
                                            &on};
    const VkLayerSettingsCreateInfoEXT layer_settings{.sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                                      .pNext = info.pNext,
                                                      .settingCount = 1,
                                                      .pSettings = &synchronisation};
    if (validation) {
        info.pNext = &layer_settings;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &validation_layer;
    }
    info.enabledExtensionCount = count_of(extensions);
    info.ppEnabledExtensionNames = extensions.data();

    VkInstance handle = VK_NULL_HANDLE;
    const VkResult result = vkCreateInstance(&info, nullptr, &handle);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        throw SystemError("Vulkan's validation layer is not installed; VK_ADD_LAYER_PATH can name its folder");
    }
    if (result != VK_SUCCESS) {
        return nullptr;
    }

    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    if (validation) {
        const VkDebugUtilsMessengerCreateInfoEXT messenger_info{
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity =
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType =
                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = report,
            .pUserData = &log};
        const auto create = find_function<PFN_vkCreateDebugUtilsMessengerEXT>(handle, "vkCreateDebugUtilsMessengerEXT");
        check(create(handle, &messenger_info, nullptr, &messenger), "listen to the validation layer");
    }
    return std::make_unique<Instance>(handle, messenger);
}

Instance::Instance(VkInstance handle, VkDebugUtilsMessengerEXT messenger) : handle_(handle), messenger_(messenger) {}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        find_function<PFN_vkDestroyDebugUtilsMessengerEXT>(handle_, "vkDestroyDebugUtilsMessengerEXT")(
            handle_, messenger_, nullptr);
    }
    vkDestroyInstance(handle_, nullptr);
}

} // namespace gloam::gpu
