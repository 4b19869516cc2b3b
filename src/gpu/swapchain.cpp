#include "gpu/swapchain.h"

#include "gpu/commands.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace gloam::gpu {
namespace {

constexpr VkImageUsageFlags swapchain_usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
constexpr VkImageSubresourceRange color_range{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

VkSurfaceCapabilitiesKHR capabilities_of(const Adapter& adapter, VkSurfaceKHR surface) {
    VkSurfaceCapabilitiesKHR capabilities{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(adapter.handle, surface, &capabilities), "measure the window");
    return capabilities;
}

VkFormat choose_format(const Adapter& adapter, VkSurfaceKHR surface) {
    VkBool32 can_present = VK_FALSE;
    check(vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, adapter.queue_family, surface, &can_present),
          "reach the window");
    if (adapter.has_swapchain && can_present == VK_TRUE &&
        (capabilities_of(adapter, surface).supportedUsageFlags & swapchain_usage) == swapchain_usage) {
        const auto offered =
            enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, adapter.handle, surface);
        for (const VkFormat format : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                      VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_FORMAT_A2B10G10R10_UNORM_PACK32}) {
            if (std::ranges::any_of(offered, [&](const VkSurfaceFormatKHR& it) {
                    return it.format == format && it.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
                })) {
                return format;
            }
        }
    }
    throw SystemError(fmt::format("{} cannot show a window on this display; choose another device", adapter.name()));
}

VkPresentModeKHR choose_present_mode(const Adapter& adapter, VkSurfaceKHR surface, bool vsync) {
    const auto offered =
        enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, adapter.handle, surface);
    for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR}) {
        if (!vsync && std::ranges::find(offered, mode) != offered.end()) {
            return mode;
        }
    }
    return VK_PRESENT_MODE_FIFO_KHR;
}

VkCompositeAlphaFlagBitsKHR choose_alpha(VkCompositeAlphaFlagsKHR offered) {
    // Opaque is the lowest bit.
    return static_cast<VkCompositeAlphaFlagBitsKHR>(offered & (~offered + 1));
}

VkExtent2D choose_extent(const VkSurfaceCapabilitiesKHR& capabilities, Size window) {
    if (capabilities.currentExtent.width != std::numeric_limits<std::uint32_t>::max()) {
        return capabilities.currentExtent;
    }
    const VkExtent2D least = capabilities.minImageExtent;
    const VkExtent2D most = capabilities.maxImageExtent;
    return {std::min(std::max(static_cast<std::uint32_t>(window.width), least.width), most.width),
            std::min(std::max(static_cast<std::uint32_t>(window.height), least.height), most.height)};
}

VkSemaphore create_semaphore(VkDevice device) {
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    check(vkCreateSemaphore(device, &info, nullptr, &semaphore), "create a semaphore");
    return semaphore;
}

} // namespace

Swapchain::Swapchain(Device& device, VkSurfaceKHR surface) : device_(&device), surface_(surface) {
    try {
        format_ = choose_format(device.adapter(), surface);
    } catch (...) {
        vkDestroySurfaceKHR(device.adapter().instance->handle(), surface, nullptr);
        throw;
    }
}

Swapchain::~Swapchain() {
    release_targets();
    vkDestroySwapchainKHR(device_->handle(), handle_, nullptr);
    vkDestroySurfaceKHR(device_->adapter().instance->handle(), surface_, nullptr);
}

std::optional<Size> Swapchain::fit(Size window, bool vsync) {
    if (window.width <= 0 || window.height <= 0) {
        return std::nullopt;
    }
    if (stale_ || window != window_ || vsync != vsync_) {
        stale_ = true;
        window_ = window;
        vsync_ = vsync;
        const VkSurfaceCapabilitiesKHR capabilities = capabilities_of(device_->adapter(), surface_);
        extent_ = choose_extent(capabilities, window);
        if (extent_.width == 0 || extent_.height == 0) {
            return std::nullopt;
        }
        rebuild(capabilities);
    }
    return stale_ ? std::nullopt
                  : std::optional(Size{static_cast<int>(extent_.width), static_cast<int>(extent_.height)});
}

std::optional<Presentation> Swapchain::acquire() {
    VkDevice device = device_->handle();
    VkSemaphore acquired = create_semaphore(device);
    device_->retire([device, acquired] { vkDestroySemaphore(device, acquired, nullptr); });

    // Until it is presented: a frame that fails on the way would keep its image for ever.
    stale_ = true;
    const VkResult result = vkAcquireNextImageKHR(device, handle_, std::numeric_limits<std::uint64_t>::max(), acquired,
                                                  VK_NULL_HANDLE, &current_);
    if (result == VK_ERROR_OUT_OF_DATE_KHR) {
        return std::nullopt;
    }
    check(result, "draw in the window");
    return Presentation{.acquired = acquired, .drawn = targets_[current_].drawn};
}

void Swapchain::record(VkCommandBuffer commands, const Image& picture, const Overlay& overlay,
                       glm::ivec2 corner) const {
    const Target& target = targets_[current_];
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
    const auto change_to = [&](VkImageLayout next) {
        change_layout(commands, target.image, VK_IMAGE_ASPECT_COLOR_BIT, std::exchange(layout, next), next);
    };

    change_to(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    // The window may have shrunk since the picture was drawn.
    const VkOffset3D end{
        std::min(static_cast<int>(picture.extent().width), static_cast<int>(extent_.width) - corner.x),
        std::min(static_cast<int>(picture.extent().height), static_cast<int>(extent_.height) - corner.y), 1};
    // Unlike a copy, a blit reorders the channels.
    const VkImageBlit region{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .srcOffsets = {{}, end},
                             .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .dstOffsets = {{corner.x, corner.y, 0}, {corner.x + end.x, corner.y + end.y, 1}}};
    if (end.x > 0 && end.y > 0) {
        vkCmdBlitImage(commands, picture.handle(), VK_IMAGE_LAYOUT_GENERAL, target.image, layout, 1, &region,
                       VK_FILTER_NEAREST);
    }

    if (overlay) {
        change_to(VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        const VkRenderingAttachmentInfo attachment{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                                   .imageView = target.view,
                                                   .imageLayout = layout,
                                                   .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                                   .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
        const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {.extent = extent_},
                                   .layerCount = 1,
                                   .colorAttachmentCount = 1,
                                   .pColorAttachments = &attachment};
        vkCmdBeginRendering(commands, &info);
        overlay(commands);
        vkCmdEndRendering(commands);
    }
    change_to(VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

void Swapchain::present() {
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &targets_[current_].drawn,
                                .swapchainCount = 1,
                                .pSwapchains = &handle_,
                                .pImageIndices = &current_};
    const VkResult result = vkQueuePresentKHR(device_->queue(), &info);
    stale_ = result != VK_SUCCESS;
    if (result != VK_ERROR_OUT_OF_DATE_KHR) {
        check(result, "show a frame");
    }
}

void Swapchain::rebuild(const VkSurfaceCapabilitiesKHR& capabilities) {
    release_targets();
    // Two frames in flight, and one on show.
    const std::uint32_t wanted = std::max(capabilities.minImageCount, 3U);
    const VkSwapchainCreateInfoKHR info{
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = surface_,
        .minImageCount = capabilities.maxImageCount == 0 ? wanted : std::min(wanted, capabilities.maxImageCount),
        .imageFormat = format_,
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = extent_,
        .imageArrayLayers = 1,
        .imageUsage = swapchain_usage,
        .preTransform = capabilities.currentTransform,
        .compositeAlpha = choose_alpha(capabilities.supportedCompositeAlpha),
        .presentMode = choose_present_mode(device_->adapter(), surface_, vsync_),
        .clipped = VK_TRUE,
        .oldSwapchain = std::exchange(handle_, VK_NULL_HANDLE)};
    VkSwapchainKHR created = VK_NULL_HANDLE;
    const VkResult result = vkCreateSwapchainKHR(device_->handle(), &info, nullptr, &created);
    vkDestroySwapchainKHR(device_->handle(), info.oldSwapchain, nullptr);
    if (result == VK_ERROR_OUT_OF_DATE_KHR) {
        return; // Some drivers say so when the window changes again meanwhile.
    }
    check(result, "create the window's images");
    handle_ = created;
    for (VkImage image : enumerate<VkImage>(vkGetSwapchainImagesKHR, device_->handle(), handle_)) {
        add_target(image);
    }
    stale_ = false;
}

void Swapchain::add_target(VkImage image) {
    Target& target = targets_.emplace_back(Target{.image = image});
    target.drawn = create_semaphore(device_->handle());
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format_,
                                     .subresourceRange = color_range};
    check(vkCreateImageView(device_->handle(), &info, nullptr, &target.view), "create an image view");
}

void Swapchain::release_targets() {
    // Tickets do not cover presenting.
    vkQueueWaitIdle(device_->queue());
    for (const Target& target : std::exchange(targets_, {})) {
        vkDestroyImageView(device_->handle(), target.view, nullptr);
        vkDestroySemaphore(device_->handle(), target.drawn, nullptr);
    }
}

} // namespace gloam::gpu
