#include "gpu/adapter.h"

#include "core/text.h"
#include "gpu/features.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <vector>

namespace gloam::gpu {
namespace {

/// Vulkan does not tell how much raster hardware there is. NVIDIA's compute parts since the A100 are
/// the ones that have both 64 warps on a multiprocessor and a hundred multiprocessors or more.
bool is_nvidia_compute_part(VkPhysicalDevice device) {
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV multiprocessors{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &multiprocessors};
    vkGetPhysicalDeviceProperties2(device, &properties);
    return multiprocessors.shaderWarpsPerSM >= 64 && multiprocessors.shaderSMCount >= 100;
}

std::optional<std::uint32_t> find_queue_family(VkPhysicalDevice device) {
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
    for (std::uint32_t index = 0; index < families.size(); ++index) {
        if ((families[index].queueFlags & needed) == needed && families[index].timestampValidBits > 0) {
            return index;
        }
    }
    return std::nullopt;
}

std::uint64_t largest_local_heap(VkPhysicalDevice device) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    std::uint64_t bytes = 0;
    for (const VkMemoryHeap& heap : memory.memoryHeaps) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) {
            bytes = std::max(bytes, heap.size);
        }
    }
    return bytes;
}

Adapter inspect(const std::shared_ptr<Instance>& instance, VkPhysicalDevice device) {
    Adapter adapter{.instance = instance, .handle = device};
    vkGetPhysicalDeviceProperties(device, &adapter.properties);
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3) {
        adapter.lacks = "Vulkan 1.3";
        return adapter;
    }

    const auto extensions = enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr);
    const auto has = [&](std::string_view name) {
        return std::ranges::any_of(extensions, [&](const auto& extension) { return extension.extensionName == name; });
    };
    Features features;
    vkGetPhysicalDeviceFeatures2(device, &features.v10);
    adapter.has_swapchain = has(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    adapter.has_64_bit_atomics = features.v12.shaderBufferInt64Atomics == VK_TRUE;
    adapter.has_bc7 = features.v10.features.textureCompressionBC == VK_TRUE;
    adapter.memory_bytes = largest_local_heap(device);
    adapter.is_compute_part = has(VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME) && is_nvidia_compute_part(device);

    if (const auto family = find_queue_family(device)) {
        adapter.queue_family = *family;
    } else {
        adapter.lacks = "a graphics queue";
    }
    if (!has(VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME)) {
        adapter.lacks = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    }
    for (const auto& [name, supported] : features.required()) {
        if (*supported == VK_FALSE) {
            adapter.lacks = name;
        }
    }
    return adapter;
}

void add_adapters(std::vector<Adapter>& adapters, const std::shared_ptr<Instance>& instance) {
    if (instance) {
        for (VkPhysicalDevice device : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance->handle())) {
            adapters.push_back(inspect(instance, device));
        }
    }
}

bool matches(const Adapter& adapter, std::size_t index, const std::string& request) {
    if (request == "cpu" || request == "gpu") {
        return adapter.is_cpu() == (request == "cpu");
    }
    if (request.size() == 1 && std::isdigit(static_cast<unsigned char>(request[0])) != 0) {
        return request == std::to_string(index);
    }
    const std::string names = lower_case(adapter.name()) + (adapter.is_cpu() ? " lavapipe" : "");
    return names.find(request) != std::string::npos;
}

int rank(const Adapter& adapter) {
    if (adapter.is_cpu()) {
        return 0;
    }
    return adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 2 : 1;
}

const Adapter* best_match(const std::vector<Adapter>& adapters, const std::string& request) {
    const Adapter* best = nullptr;
    for (std::size_t index = 0; index < adapters.size(); ++index) {
        const Adapter& adapter = adapters[index];
        if (adapter.lacks.empty() && matches(adapter, index, request) &&
            (best == nullptr || rank(adapter) > rank(*best))) {
            best = &adapter;
        }
    }
    return best;
}

/// The variable with which the user has told the loader to use certain drivers alone, if any.
const char* driver_restriction() {
    for (const char* variable : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"}) {
        const char* value = std::getenv(variable); // NOLINT(concurrency-mt-unsafe): the engine never sets one
        if (value != nullptr && *value != '\0') {
            return variable;
        }
    }
    return nullptr;
}

[[noreturn]] void refuse(const std::vector<Adapter>& adapters, std::string_view request) {
    std::string found;
    for (std::size_t index = 0; index < adapters.size(); ++index) {
        const Adapter& adapter = adapters[index];
        found += fmt::format("{}{}: {}", index == 0 ? "found " : "; ", index, adapter.name());
        found += adapter.lacks.empty() ? "" : ", which lacks " + adapter.lacks;
    }
    if (adapters.empty()) {
        const char* variable = driver_restriction();
        found = variable != nullptr ? fmt::format("{} names no working driver", variable)
                                    : "install the GPU's Vulkan driver, or Mesa's lavapipe";
    }
    const bool any_usable = best_match(adapters, "") != nullptr;
    if (any_usable && request != "gpu" && request != "cpu") {
        throw Error(fmt::format("no usable Vulkan device matches '{}': {}", request, found));
    }
    throw SystemError(fmt::format("no usable Vulkan 1.3 device{}: {}", any_usable ? " of that kind" : "", found));
}

} // namespace

Adapter choose_adapter(std::string_view request, bool validation, Log& log) {
    const std::string wanted = lower_case(request);
    std::vector<Adapter> adapters;
    add_adapters(adapters, Instance::create(Drivers::system, validation, log));

    const Adapter* best = best_match(adapters, wanted);
    const bool has_gpu = best != nullptr && !best->is_cpu();
    if (!has_gpu && driver_restriction() == nullptr) {
        // The packaged driver is the tested one, so it goes before a system's own CPU driver.
        const auto first_cpu = std::ranges::find_if(adapters, &Adapter::is_cpu) - adapters.begin();
        const auto system_count = std::ssize(adapters);
        add_adapters(adapters, Instance::create(Drivers::packaged_cpu, validation, log));
        std::rotate(adapters.begin() + first_cpu, adapters.begin() + system_count, adapters.end());
        best = best_match(adapters, wanted);
    }
    if (best == nullptr) {
        refuse(adapters, wanted);
    }
    if (best->is_cpu() && wanted.empty()) {
        log.note(fmt::format("no usable GPU found; drawing on the CPU with lavapipe, {}", best->name()));
    }
    return *best;
}

} // namespace gloam::gpu
