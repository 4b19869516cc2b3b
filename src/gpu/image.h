#pragma once

#include "gpu/device.h"
#include "gpu/handles.h"
#include "gpu/image_info.h"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gloam::gpu {

VkFormat vulkan_format(Format format);
std::size_t bytes_per_pixel(Format format);

/// A 2D image with its place in the bindless tables. It lives in the general layout, so that no
/// pass need know what another did with it. Its memory is freed once the GPU is done with it.
class Image {
public:
    Image(Device& device, std::string_view name, const ImageInfo& info);
    ~Image();
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;

    [[nodiscard]] const ImageInfo& info() const { return info_; }
    [[nodiscard]] VkImage handle() const { return handle_; }
    [[nodiscard]] VkImageView view() const { return view_; }
    [[nodiscard]] SampledImage sampled() const { return {index_}; }
    [[nodiscard]] StorageImage storage() const { return {index_}; }
    [[nodiscard]] std::uint32_t levels() const;
    [[nodiscard]] VkImageAspectFlags aspect() const;
    [[nodiscard]] VkExtent3D extent() const;

private:
    [[nodiscard]] VkImageView create_view(VkFormat format) const;
    void release();

    Device* device_;
    ImageInfo info_;
    VkImage handle_ = VK_NULL_HANDLE;
    VmaAllocation allocation_ = VK_NULL_HANDLE;
    VkImageView view_ = VK_NULL_HANDLE;
    VkImageView float_view_ = VK_NULL_HANDLE;
    std::uint32_t index_ = 0;
};

} // namespace gloam::gpu
