#include "gpu/image.h"

#include "gpu/bindless.h"
#include "gpu/transfer.h"

#include <fmt/format.h>
#include <vma/vk_mem_alloc.h>

#include <algorithm>
#include <array>
#include <bit>

namespace gloam::gpu {
namespace {

struct FormatInfo {
    VkFormat vulkan;
    std::size_t bytes;
};

/// In the order of `Format`.
constexpr std::array<FormatInfo, 11> formats{{
    {VK_FORMAT_R8G8B8A8_UNORM, 4},
    {VK_FORMAT_R8G8B8A8_SRGB, 4},
    {VK_FORMAT_BC7_UNORM_BLOCK, 1},
    {VK_FORMAT_BC7_SRGB_BLOCK, 1},
    {VK_FORMAT_R16G16B16A16_SFLOAT, 8},
    {VK_FORMAT_R32_SFLOAT, 4},
    {VK_FORMAT_R32G32B32A32_SFLOAT, 16},
    {VK_FORMAT_R32_UINT, 4},
    {VK_FORMAT_R32G32B32A32_UINT, 16},
    {VK_FORMAT_D32_SFLOAT, 4},
    {VK_FORMAT_R32_UINT, 4},
}};

bool is_storage(ImageUse use) {
    return use == ImageUse::storage || use == ImageUse::canvas;
}

VkImageUsageFlags usage(const ImageInfo& info) {
    VkImageUsageFlags flags =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (is_storage(info.use)) {
        flags |= VK_IMAGE_USAGE_STORAGE_BIT;
    }
    if (info.use == ImageUse::attachment || info.use == ImageUse::canvas) {
        flags |= info.format == Format::depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                              : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    }
    return flags;
}

} // namespace

VkFormat vulkan_format(Format format) {
    return formats.at(static_cast<std::size_t>(format)).vulkan;
}

std::size_t bytes_per_pixel(Format format) {
    return formats.at(static_cast<std::size_t>(format)).bytes;
}

Image::Image(Device& device, std::string_view name, const ImageInfo& info) : device_(&device), info_(info) {
    const bool has_two_views = info.format == Format::depth_bits;
    const VkImageCreateInfo image_info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                       .flags =
                                           has_two_views ? VkImageCreateFlags{VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT} : 0,
                                       .imageType = VK_IMAGE_TYPE_2D,
                                       .format = vulkan_format(info.format),
                                       .extent = extent(),
                                       .mipLevels = levels(),
                                       .arrayLayers = 1,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .usage = usage(info)};
    const VmaAllocationCreateInfo allocation{.usage = VMA_MEMORY_USAGE_AUTO};
    check(vmaCreateImage(device.allocator(), &image_info, &allocation, &handle_, &allocation_, nullptr),
          fmt::format("allocate {}x{} pixels for {}", info.size.width, info.size.height, name));
    try {
        device.set_name(VK_OBJECT_TYPE_IMAGE, reinterpret_cast<std::uint64_t>(handle_), name);
        view_ = create_view(image_info.format);
        float_view_ = has_two_views ? create_view(VK_FORMAT_R32_SFLOAT) : VK_NULL_HANDLE;
        index_ =
            device.bindless().add(has_two_views ? float_view_ : view_, is_storage(info.use) ? view_ : VK_NULL_HANDLE);
        device.transfer().initialise(*this);
    } catch (...) {
        release();
        throw;
    }
}

Image::~Image() {
    release();
}

void Image::release() {
    device_->retire([device = device_, handle = handle_, allocation = allocation_, view = view_,
                     float_view = float_view_, index = index_] {
        device->bindless().remove(index);
        vkDestroyImageView(device->handle(), view, nullptr);
        vkDestroyImageView(device->handle(), float_view, nullptr);
        vmaDestroyImage(device->allocator(), handle, allocation);
    });
}

std::uint32_t Image::levels() const {
    const auto side = static_cast<std::uint32_t>(std::max(info_.size.width, info_.size.height));
    return info_.use == ImageUse::texture ? static_cast<std::uint32_t>(std::bit_width(side)) : 1;
}

VkImageAspectFlags Image::aspect() const {
    return info_.format == Format::depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

VkExtent3D Image::extent() const {
    return {static_cast<std::uint32_t>(info_.size.width), static_cast<std::uint32_t>(info_.size.height), 1};
}

VkImageView Image::create_view(VkFormat format) const {
    const VkImageViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = handle_,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = format,
                                     .subresourceRange = {aspect(), 0, levels(), 0, 1}};
    VkImageView view = VK_NULL_HANDLE;
    check(vkCreateImageView(device_->handle(), &info, nullptr, &view), "create an image view");
    return view;
}

} // namespace gloam::gpu
