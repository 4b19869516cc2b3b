#pragma once

#include "core/log.h"
#include "gpu/check.h"

#include <memory>

namespace gloam::gpu {

enum class Drivers {
    system,       ///< Those that the Vulkan loader finds.
    packaged_cpu, ///< The lavapipe that lies beside the program's libraries, alone.
};

/// A Vulkan instance, with validation messages sent to the log.
class Instance {
public:
    /// Null if there is no such driver.
    static std::unique_ptr<Instance> create(Drivers drivers, bool validation, Log& log);

    Instance(VkInstance handle, VkDebugUtilsMessengerEXT messenger);
    ~Instance();
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    [[nodiscard]] VkInstance handle() const { return handle_; }

private:
    VkInstance handle_;
    VkDebugUtilsMessengerEXT messenger_;
};

/// An extension's function, which the loader does not export.
template <class Function>
Function find_function(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

} // namespace gloam::gpu
