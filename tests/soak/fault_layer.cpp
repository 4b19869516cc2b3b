// A Vulkan layer that fails as a driver would, without troubling the real one. It serves one device at a time.
//
// A test gives it orders through the file that GLOAM_FAULT_ORDERS names, which it reads and removes:
//     memory N    after N more buffers, images or blocks of memory, there is room for none
//     device N    after N more submissions or waits, the device is lost
//     none        all is well again

#include <vulkan/vk_layer.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <string>
#include <string_view>

namespace {

PFN_vkGetInstanceProcAddr next_instance_function = nullptr;
PFN_vkGetDeviceProcAddr next_device_function = nullptr;
VkInstance last_instance = VK_NULL_HANDLE;

bool strikes(VkResult failure) {
    static std::mutex mutex;
    static std::string kind;
    static long calls_left = 0;
    const std::scoped_lock lock(mutex);
    const char* const path = std::getenv("GLOAM_FAULT_ORDERS");
    if (std::ifstream orders(path != nullptr ? path : ""); path != nullptr && orders >> kind) {
        orders >> calls_left;
        std::remove(path);
    }
    return kind == (failure == VK_ERROR_DEVICE_LOST ? "device" : "memory") && calls_left-- <= 0;
}

/// No two of the functions that fail have the same signature.
template <VkResult Failure, class Function>
struct Failing;

template <VkResult Failure, class... Args>
struct Failing<Failure, VkResult (*)(Args...)> {
    static inline VkResult (*next)(Args...) = nullptr;

    static VkResult call(Args... args) { return strikes(Failure) ? Failure : next(args...); }

    static PFN_vkVoidFunction around(PFN_vkVoidFunction function) {
        next = reinterpret_cast<VkResult (*)(Args...)>(function);
        return reinterpret_cast<PFN_vkVoidFunction>(&call);
    }
};

template <class Function>
using Starving = Failing<VK_ERROR_OUT_OF_DEVICE_MEMORY, Function>;
template <class Function>
using Losing = Failing<VK_ERROR_DEVICE_LOST, Function>;

/// Takes this layer's link off the loader's chain.
template <class Info>
auto take_link(const void* chain, VkStructureType type) {
    auto* info = static_cast<Info*>(const_cast<void*>(chain));
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO) {
        info = const_cast<Info*>(static_cast<const Info*>(info->pNext));
    }
    auto* const link = info->u.pLayerInfo;
    info->u.pLayerInfo = link->pNext;
    return link;
}

VkResult create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator, VkInstance* made) {
    next_instance_function =
        take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const auto next = reinterpret_cast<PFN_vkCreateInstance>(next_instance_function(nullptr, "vkCreateInstance"));
    const VkResult result = next(info, allocator, made);
    last_instance = *made;
    return result;
}

VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo* info, const VkAllocationCallbacks* allocator,
                       VkDevice* made) {
    const auto* link = take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next_device_function = link->pfnNextGetDeviceProcAddr;
    const auto next =
        reinterpret_cast<PFN_vkCreateDevice>(link->pfnNextGetInstanceProcAddr(last_instance, "vkCreateDevice"));
    return next(adapter, info, allocator, made);
}

PFN_vkVoidFunction device_function(VkDevice device, const char* name) {
    struct Hook {
        std::string_view name;
        PFN_vkVoidFunction (*around)(PFN_vkVoidFunction);
    };
    if (std::string_view(name) == "vkGetDeviceProcAddr") {
        return reinterpret_cast<PFN_vkVoidFunction>(&device_function);
    }
    const PFN_vkVoidFunction next = next_device_function(device, name);
    for (const Hook& hook : {Hook{"vkAllocateMemory", Starving<PFN_vkAllocateMemory>::around},
                             Hook{"vkCreateBuffer", Starving<PFN_vkCreateBuffer>::around},
                             Hook{"vkCreateImage", Starving<PFN_vkCreateImage>::around},
                             Hook{"vkQueueSubmit", Losing<PFN_vkQueueSubmit>::around},
                             Hook{"vkQueueSubmit2", Losing<PFN_vkQueueSubmit2>::around},
                             Hook{"vkWaitSemaphores", Losing<PFN_vkWaitSemaphores>::around},
                             Hook{"vkAcquireNextImageKHR", Losing<PFN_vkAcquireNextImageKHR>::around},
                             Hook{"vkQueuePresentKHR", Losing<PFN_vkQueuePresentKHR>::around}}) {
        if (next != nullptr && hook.name == name) {
            return hook.around(next);
        }
    }
    return next;
}

PFN_vkVoidFunction instance_function(VkInstance instance, const char* name) {
    const std::string_view wanted(name);
    if (wanted == "vkGetInstanceProcAddr") {
        return reinterpret_cast<PFN_vkVoidFunction>(&instance_function);
    }
    if (wanted == "vkCreateInstance") {
        return reinterpret_cast<PFN_vkVoidFunction>(&create_instance);
    }
    if (wanted == "vkCreateDevice") {
        return reinterpret_cast<PFN_vkVoidFunction>(&create_device);
    }
    return next_instance_function != nullptr ? next_instance_function(instance, name) : nullptr;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): Vulkan's names
VkResult vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* interface) {
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = instance_function;
    interface->pfnGetDeviceProcAddr = device_function;
    interface->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
