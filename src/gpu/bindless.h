#pragma once

#include "gpu/check.h"

#include <gloam/texture.h>

#include <cstdint>
#include <utility>
#include <vector>

namespace gloam::gpu {

struct SamplerInfo {
    TextureWrap wrap_u = TextureWrap::clamp;
    TextureWrap wrap_v = TextureWrap::clamp;
    TextureFilter magnify = TextureFilter::linear;
    int anisotropy = 1;

    bool operator==(const SamplerInfo&) const = default;
};

/// The one descriptor set, through which shaders reach every image and sampler by index.
class Bindless {
public:
    static constexpr std::uint32_t max_images = 1U << 16U;
    static constexpr std::uint32_t max_samplers = 512;

    /// Sampler 0 is bilinear and clamps.
    Bindless(VkDevice device, float max_anisotropy);
    ~Bindless();
    Bindless(const Bindless&) = delete;
    Bindless& operator=(const Bindless&) = delete;

    [[nodiscard]] VkDescriptorSetLayout layout() const { return layout_; }
    [[nodiscard]] VkDescriptorSet set() const { return set_; }

    /// The index in both tables; never 0, which means no image. `storage` may be null.
    std::uint32_t add(VkImageView sampled, VkImageView storage);
    void remove(std::uint32_t index);

    std::uint32_t sampler(const SamplerInfo& info);

private:
    void write(std::uint32_t binding, std::uint32_t index, const VkDescriptorImageInfo& info) const;

    VkDevice device_;
    float max_anisotropy_;
    VkDescriptorSetLayout layout_ = VK_NULL_HANDLE;
    VkDescriptorPool pool_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    std::uint32_t next_index_ = 1;
    std::vector<std::uint32_t> free_indices_;
    std::vector<std::pair<SamplerInfo, VkSampler>> samplers_;
};

} // namespace gloam::gpu
