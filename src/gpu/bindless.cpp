#include "gpu/bindless.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace gloam::gpu {
namespace {

/// The bindings that render/common/images.glsl declares.
enum Binding : std::uint32_t { sampled_images, storage_images, samplers };
constexpr std::array<VkDescriptorPoolSize, 3> tables{{
    {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, Bindless::max_images},
    {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, Bindless::max_images},
    {VK_DESCRIPTOR_TYPE_SAMPLER, Bindless::max_samplers},
}};

VkSamplerAddressMode address_mode(TextureWrap wrap) {
    if (wrap == TextureWrap::clamp) {
        return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    }
    return wrap == TextureWrap::mirror ? VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT : VK_SAMPLER_ADDRESS_MODE_REPEAT;
}

} // namespace

Bindless::Bindless(VkDevice device, float max_anisotropy) : device_(device), max_anisotropy_(max_anisotropy) {
    std::array<VkDescriptorSetLayoutBinding, tables.size()> bindings{};
    std::array<VkDescriptorBindingFlags, tables.size()> flags{};
    for (std::uint32_t binding = 0; binding < tables.size(); ++binding) {
        bindings[binding] = {binding, tables[binding].type, tables[binding].descriptorCount, VK_SHADER_STAGE_ALL};
        flags[binding] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT | VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                         VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    }
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = count_of(flags),
        .pBindingFlags = flags.data()};
    const VkDescriptorSetLayoutCreateInfo layout_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                      .pNext = &flags_info,
                                                      .flags =
                                                          VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
                                                      .bindingCount = count_of(bindings),
                                                      .pBindings = bindings.data()};
    check(vkCreateDescriptorSetLayout(device, &layout_info, nullptr, &layout_), "create the image table");

    const VkDescriptorPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                               .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
                                               .maxSets = 1,
                                               .poolSizeCount = count_of(tables),
                                               .pPoolSizes = tables.data()};
    check(vkCreateDescriptorPool(device, &pool_info, nullptr, &pool_), "create the image table");
    const VkDescriptorSetAllocateInfo set_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                               .descriptorPool = pool_,
                                               .descriptorSetCount = 1,
                                               .pSetLayouts = &layout_};
    check(vkAllocateDescriptorSets(device, &set_info, &set_), "create the image table");
    sampler({});
}

Bindless::~Bindless() {
    for (const auto& [info, handle] : samplers_) {
        vkDestroySampler(device_, handle, nullptr);
    }
    vkDestroyDescriptorPool(device_, pool_, nullptr);
    vkDestroyDescriptorSetLayout(device_, layout_, nullptr);
}

std::uint32_t Bindless::add(VkImageView sampled, VkImageView storage) {
    if (free_indices_.empty()) {
        if (next_index_ == max_images) {
            throw Error(fmt::format("too many textures: at most {} images can be in use at once", max_images - 1));
        }
        free_indices_.push_back(next_index_++);
    }
    const std::uint32_t index = free_indices_.back();
    free_indices_.pop_back();
    write(sampled_images, index, {.imageView = sampled, .imageLayout = VK_IMAGE_LAYOUT_GENERAL});
    if (storage != VK_NULL_HANDLE) {
        write(storage_images, index, {.imageView = storage, .imageLayout = VK_IMAGE_LAYOUT_GENERAL});
    }
    return index;
}

void Bindless::remove(std::uint32_t index) {
    if (index != 0) {
        free_indices_.push_back(index);
    }
}

std::uint32_t Bindless::sampler(const SamplerInfo& info) {
    const auto known = std::ranges::find(samplers_, info, &std::pair<SamplerInfo, VkSampler>::first);
    if (known != samplers_.end()) {
        return static_cast<std::uint32_t>(known - samplers_.begin());
    }
    // Some GPUs smooth a magnified texture whenever anisotropy is on.
    const bool is_linear = info.magnify == TextureFilter::linear;
    const VkSamplerCreateInfo sampler_info{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                           .magFilter = is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                           .minFilter = VK_FILTER_LINEAR,
                                           .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                           .addressModeU = address_mode(info.wrap_u),
                                           .addressModeV = address_mode(info.wrap_v),
                                           .anisotropyEnable = is_linear && info.anisotropy > 1 ? VK_TRUE : VK_FALSE,
                                           .maxAnisotropy =
                                               std::min(static_cast<float>(info.anisotropy), max_anisotropy_),
                                           .maxLod = VK_LOD_CLAMP_NONE};
    VkSampler handle = VK_NULL_HANDLE;
    check(vkCreateSampler(device_, &sampler_info, nullptr, &handle), "create a sampler");
    const std::uint32_t index = count_of(samplers_);
    samplers_.emplace_back(info, handle);
    write(samplers, index, {.sampler = handle});
    return index;
}

void Bindless::write(std::uint32_t binding, std::uint32_t index, const VkDescriptorImageInfo& info) const {
    const VkWriteDescriptorSet update{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set_,
                                      .dstBinding = binding,
                                      .dstArrayElement = index,
                                      .descriptorCount = 1,
                                      .descriptorType = tables.at(binding).type,
                                      .pImageInfo = &info};
    vkUpdateDescriptorSets(device_, 1, &update, 0, nullptr);
}

} // namespace gloam::gpu
