#include "gpu/pipelines.h"

#include "core/digest.h"
#include "gpu/bindless.h"
#include "gpu/image.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace gloam::gpu {
namespace {

/// The shader modules of one pipeline, which are needed only while it is compiled.
class Stages {
public:
    explicit Stages(VkDevice device) : device_(device) {}
    ~Stages() {
        for (const auto& stage : infos_) {
            vkDestroyShaderModule(device_, stage.module, nullptr);
        }
    }
    Stages(const Stages&) = delete;
    Stages& operator=(const Stages&) = delete;

    void add(VkShaderStageFlagBits stage, const Shader* shader) {
        if (shader == nullptr) {
            return;
        }
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = shader->code.size_bytes(),
                                            .pCode = shader->code.data()};
        VkShaderModule handle = VK_NULL_HANDLE;
        check(vkCreateShaderModule(device_, &info, nullptr, &handle), fmt::format("load shader {}", shader->name));
        infos_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = stage,
                          .module = handle,
                          .pName = "main"});
    }

    [[nodiscard]] std::span<const VkPipelineShaderStageCreateInfo> infos() const { return infos_; }

private:
    VkDevice device_;
    std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

VkResult create_graphics_pipeline(VkDevice device, VkPipelineCache cache, VkPipelineLayout layout,
                                  const Program& program, const Stages& stages, VkPipeline& pipeline) {
    const std::uint32_t color_count = program.color ? 1 : 0;
    const VkFormat color_format = vulkan_format(program.color.value_or(Format::r32ui));
    const VkPipelineRenderingCreateInfo targets{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = color_count,
                                                .pColorAttachmentFormats = &color_format,
                                                .depthAttachmentFormat = vulkan_format(Format::depth)};
    const VkPipelineVertexInputStateCreateInfo input{.sType =
                                                         VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                       .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                      .depthTestEnable = VK_TRUE,
                                                      .depthWriteEnable = VK_TRUE,
                                                      .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState overwrite{.colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = color_count,
                                                    .pAttachments = &overwrite};
    const std::array dynamic_states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = count_of(dynamic_states),
                                                   .pDynamicStates = dynamic_states.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &targets,
                                            .stageCount = count_of(stages.infos()),
                                            .pStages = stages.infos().data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &samples,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = layout};
    return vkCreateGraphicsPipelines(device, cache, 1, &info, nullptr, &pipeline);
}

std::array<const Shader*, 3> shaders_of(const Program& program) {
    return {program.compute, program.vertex, program.fragment};
}

std::string digest_of_code(const Program& program) {
    const std::array color{program.color ? vulkan_format(*program.color) : VK_FORMAT_UNDEFINED};
    Content content{bytes_in(color)};
    for (const Shader* shader : shaders_of(program)) {
        content.push_back(shader != nullptr ? bytes_in(shader->code) : std::span<const std::byte>());
    }
    return digest_of(content);
}

} // namespace

Pipelines::Pipelines(Device& device, const std::filesystem::path& cache_folder)
    : device_(&device), disk_(cache_folder),
      cache_file_(disk_.file_for(Cache::Kind::pipelines, {bytes_in(device.adapter().properties.pipelineCacheUUID)})),
      push_descriptor_(reinterpret_cast<PFN_vkCmdPushDescriptorSetKHR>(
          vkGetDeviceProcAddr(device.handle(), "vkCmdPushDescriptorSetKHR"))) {
    const std::vector<std::byte> saved = Cache::read(cache_file_);
    saved_bytes_ = saved.size();
    const VkPipelineCacheCreateInfo cache_info{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                               .initialDataSize = saved.size(),
                                               .pInitialData = saved.data()};
    check(vkCreatePipelineCache(device.handle(), &cache_info, nullptr, &cache_), "create the pipeline cache");

    const VkDescriptorSetLayoutBinding parameters{0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_ALL};
    const VkDescriptorSetLayoutCreateInfo set_info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                   .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                                   .bindingCount = 1,
                                                   .pBindings = &parameters};
    check(vkCreateDescriptorSetLayout(device.handle(), &set_info, nullptr, &parameter_layout_), "create a set layout");
    const std::array sets{device.bindless().layout(), parameter_layout_};
    const VkPipelineLayoutCreateInfo layout_info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                 .setLayoutCount = count_of(sets),
                                                 .pSetLayouts = sets.data()};
    check(vkCreatePipelineLayout(device.handle(), &layout_info, nullptr, &layout_), "create the pipeline layout");
}

Pipelines::~Pipelines() {
    for (const auto& [digest, pipeline] : by_digest_) {
        vkDestroyPipeline(device_->handle(), pipeline, nullptr);
    }
    vkDestroyPipelineLayout(device_->handle(), layout_, nullptr);
    vkDestroyDescriptorSetLayout(device_->handle(), parameter_layout_, nullptr);
    vkDestroyPipelineCache(device_->handle(), cache_, nullptr);
}

std::size_t Pipelines::compile(std::span<const Program> programs, Jobs& jobs) {
    std::map<std::string, Program> distinct;
    for (const Program& program : programs) {
        if (std::string digest = digest_of_code(program); find(digest) == VK_NULL_HANDLE) {
            distinct.try_emplace(std::move(digest), program);
        }
    }
    const std::vector<std::pair<std::string, Program>> missing(distinct.begin(), distinct.end());
    if (!missing.empty()) {
        jobs.parallel_for(missing.size(), [&](std::size_t i) { keep(missing[i].first, create(missing[i].second)); });
        save_cache();
    }
    return missing.size();
}

void Pipelines::prepare(std::span<const Program> programs, Jobs& jobs) {
    std::vector<Program> unknown;
    for (const Program& program : programs) {
        if (!prepared_.contains(program) && std::ranges::find(unknown, program) == unknown.end()) {
            unknown.push_back(program);
        }
    }
    late_count_ += compile(unknown, jobs);
    for (const Program& program : unknown) {
        prepared_.emplace(program, find(digest_of_code(program)));
    }
}

void Pipelines::forget(std::span<const std::uint32_t> code) {
    const auto has_code = [code](const Shader* shader) {
        return shader != nullptr && shader->code.data() == code.data();
    };
    std::erase_if(prepared_, [&](const auto& entry) { return std::ranges::any_of(shaders_of(entry.first), has_code); });
}

VkPipeline Pipelines::find(const std::string& digest) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_digest_.find(digest);
    return found != by_digest_.end() ? found->second : VK_NULL_HANDLE;
}

void Pipelines::keep(const std::string& digest, VkPipeline pipeline) {
    const std::scoped_lock lock(mutex_);
    if (!by_digest_.try_emplace(digest, pipeline).second) {
        vkDestroyPipeline(device_->handle(), pipeline, nullptr); // another thread was quicker
    }
}

void Pipelines::bind_images(VkCommandBuffer commands) const {
    VkDescriptorSet images = device_->bindless().set();
    for (const VkPipelineBindPoint point : {VK_PIPELINE_BIND_POINT_COMPUTE, VK_PIPELINE_BIND_POINT_GRAPHICS}) {
        vkCmdBindDescriptorSets(commands, point, layout_, 0, 1, &images, 0, nullptr);
    }
}

void Pipelines::bind(VkCommandBuffer commands, const Program& program, const VkDescriptorBufferInfo& parameters) const {
    const VkPipelineBindPoint point =
        program.compute != nullptr ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(commands, point, prepared_.at(program));
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                     .pBufferInfo = &parameters};
    push_descriptor_(commands, point, layout_, 1, 1, &write);
}

VkPipeline Pipelines::create(const Program& program) const {
    Stages stages(device_->handle());
    stages.add(VK_SHADER_STAGE_COMPUTE_BIT, program.compute);
    stages.add(VK_SHADER_STAGE_VERTEX_BIT, program.vertex);
    stages.add(VK_SHADER_STAGE_FRAGMENT_BIT, program.fragment);
    const std::string_view name = (program.compute != nullptr ? program.compute : program.vertex)->name;

    VkPipeline pipeline = VK_NULL_HANDLE;
    const VkComputePipelineCreateInfo compute{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stages.infos()[0], .layout = layout_};
    check(program.compute != nullptr
              ? vkCreateComputePipelines(device_->handle(), cache_, 1, &compute, nullptr, &pipeline)
              : create_graphics_pipeline(device_->handle(), cache_, layout_, program, stages, pipeline),
          fmt::format("compile shader {}", name));
    device_->set_name(VK_OBJECT_TYPE_PIPELINE, reinterpret_cast<std::uint64_t>(pipeline), name);
    return pipeline;
}

void Pipelines::save_cache() {
    const std::scoped_lock lock(saving_);
    std::size_t size = 0;
    vkGetPipelineCacheData(device_->handle(), cache_, &size, nullptr);
    if (cache_file_.empty() || size == saved_bytes_) {
        return;
    }
    std::vector<std::byte> data(size);
    if (vkGetPipelineCacheData(device_->handle(), cache_, &size, data.data()) == VK_SUCCESS &&
        disk_.write(cache_file_, std::span(data).first(size))) {
        saved_bytes_ = size;
    }
}

} // namespace gloam::gpu
