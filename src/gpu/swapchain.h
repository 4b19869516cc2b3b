#pragma once

#include "gpu/device.h"
#include "gpu/image.h"

#include <gloam/geometry.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace gloam::gpu {

/// The images that a window shows. A frame calls `fit`, `acquire`, `record`, submits, and calls `present`.
class Swapchain {
public:
    /// Draws inside a render pass whose one attachment has the swapchain's format.
    using Overlay = std::function<void(VkCommandBuffer)>;

    /// Takes over the surface. Throws `SystemError` if the device cannot show pictures on it.
    Swapchain(Device& device, VkSurfaceKHR surface);
    ~Swapchain();
    Swapchain(const Swapchain&) = delete;
    Swapchain& operator=(const Swapchain&) = delete;

    /// Never an sRGB format, since pictures arrive encoded.
    [[nodiscard]] VkFormat format() const { return format_; }

    /// Rebuilds the images if they no longer suit the window. Returns their size; nothing if it has no area.
    std::optional<Size> fit(Size window, bool vsync);
    /// Takes an image for the next submission. Nothing if the window has changed since `fit`.
    std::optional<Presentation> acquire();
    /// Puts `picture`, which must fit, into that image at `corner`, and draws `overlay`, if there is one, on top. Any
    /// thread may call it.
    void record(VkCommandBuffer commands, const Image& picture, const Overlay& overlay, glm::ivec2 corner = {}) const;
    void present();

private:
    struct Target {
        VkImage image = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
        /// One for each image: only getting the image back proves that the display is done with it.
        VkSemaphore drawn = VK_NULL_HANDLE;
    };

    void rebuild(const VkSurfaceCapabilitiesKHR& capabilities);
    void add_target(VkImage image);
    void release_targets();

    Device* device_;
    VkSurfaceKHR surface_;
    VkFormat format_ = VK_FORMAT_UNDEFINED;
    VkSwapchainKHR handle_ = VK_NULL_HANDLE;
    std::vector<Target> targets_;
    std::uint32_t current_ = 0;
    VkExtent2D extent_{};
    Size window_{};
    bool vsync_ = true;
    bool stale_ = true;
};

} // namespace gloam::gpu
