#include "graph/pass.h"

#include "gpu/pipelines.h"

#include <utility>

namespace gloam::graph {
namespace {

constexpr gpu::Scope depth_test{
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
constexpr gpu::Scope color_output{VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                                  VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
constexpr gpu::Scope indirect_arguments{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};

VkRenderingAttachmentInfo attachment(VkImageView view, VkAttachmentLoadOp load) {
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = view,
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
            .loadOp = load,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
}

void begin_rendering(VkCommandBuffer commands, const gpu::Image& depth, VkImageView color, VkAttachmentLoadOp load) {
    const VkRect2D area{.extent = {depth.extent().width, depth.extent().height}};
    const VkRenderingAttachmentInfo depth_attachment = attachment(depth.view(), load);
    const VkRenderingAttachmentInfo color_attachment = attachment(color, load);
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = area,
                               .layerCount = 1,
                               .colorAttachmentCount = color != VK_NULL_HANDLE ? 1U : 0U,
                               .pColorAttachments = &color_attachment,
                               .pDepthAttachment = &depth_attachment};
    vkCmdBeginRendering(commands, &info);
    const VkViewport viewport{0, 0, static_cast<float>(area.extent.width), static_cast<float>(area.extent.height),
                              0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &area);
}

} // namespace

Pass::Pass(std::string name, gpu::Device& device, const Resources& resources, Constants& constants)
    : name_(std::move(name)), device_(&device), resources_(&resources), constants_(&constants) {}

gpu::SampledImage Pass::read(const Image& image) {
    shader_uses_.push_back({.resource = image.id, .writes = false});
    return resources_->image(image.id)->sampled();
}

gpu::StorageImage Pass::write(const Image& image) {
    shader_uses_.push_back({.resource = image.id, .writes = true});
    return resources_->image(image.id)->storage();
}

void Pass::render_to(const Image& depth, const std::optional<Image>& color) {
    renders_ = true;
    VkImageView color_view = VK_NULL_HANDLE;
    if (color) {
        other_uses_.push_back({color->id, color_output, true});
        color_view = resources_->image(color->id)->view();
        color_format_ = resources_->image(color->id)->info().format;
    }
    record(depth.id, depth_test, true, [image = resources_->image(depth.id), color_view](VkCommandBuffer commands) {
        begin_rendering(commands, *image, color_view, VK_ATTACHMENT_LOAD_OP_CLEAR);
    });
}

void Pass::render_to_regions(const Image& depth, std::span<const Region> regions) {
    std::vector<VkClearRect> rectangles;
    for (const auto& [origin, size] : regions) {
        const glm::uvec2 extent(size);
        rectangles.push_back({.rect = {{origin.x, origin.y}, {extent.x, extent.y}}, .layerCount = 1});
    }
    renders_ = true;
    record(depth.id, depth_test, true, [image = resources_->image(depth.id), rectangles](VkCommandBuffer commands) {
        begin_rendering(commands, *image, VK_NULL_HANDLE, VK_ATTACHMENT_LOAD_OP_LOAD);
        const VkClearAttachment zero{.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT};
        vkCmdClearAttachments(commands, 1, &zero, gpu::count_of(rectangles), rectangles.data());
    });
}

void Pass::publish_outside_writes() {
    is_fence_ = true;
    commands_.emplace_back([](VkCommandBuffer commands) {
        gpu::memory_barrier(commands, {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, VK_ACCESS_2_SHADER_WRITE_BIT},
                            gpu::all_work);
    });
}

void Pass::order_dispatches() {
    commands_.emplace_back([](VkCommandBuffer commands) {
        constexpr VkPipelineStageFlags2 stage = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
        gpu::memory_barrier(commands, {stage, VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT},
                            {stage, VK_ACCESS_2_SHADER_STORAGE_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT});
    });
}

void Pass::record(std::uint32_t resource, const gpu::Scope& scope, bool writes, Command command) {
    other_uses_.push_back({resource, scope, writes});
    commands_.push_back(std::move(command));
}

VkBuffer Pass::indirect(std::uint32_t id) {
    other_uses_.push_back({id, indirect_arguments, false});
    return resources_->buffer(id).handle();
}

void Pass::add_program(const gpu::Program& program, std::span<const std::byte> params, Command launch) {
    const Constants::Place place = constants_->add(params);
    const VkDescriptorBufferInfo block{place.buffer->handle(), place.offset, gpu::round_up(params.size(), 16)};
    programs_.push_back(program);
    commands_.emplace_back([device = device_, program, block](VkCommandBuffer commands) {
        device->pipelines().bind(commands, program, block);
    });
    commands_.push_back(std::move(launch));
}

void Pass::fill_bytes(std::uint32_t id, std::size_t offset, std::size_t size, std::uint32_t word) {
    record(id, gpu::transfer_work, true, [=, handle = resources_->buffer(id).handle()](VkCommandBuffer commands) {
        vkCmdFillBuffer(commands, handle, offset, size, word);
    });
}

std::vector<Use> Pass::uses() const {
    const VkPipelineStageFlags2 stages =
        renders_ ? VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT
                 : VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
    std::vector<Use> all;
    all.reserve(other_uses_.size() + shader_uses_.size());
    all.insert(all.end(), other_uses_.begin(), other_uses_.end());
    for (Use use : shader_uses_) {
        use.scope = {stages, VK_ACCESS_2_SHADER_READ_BIT | (use.writes ? VK_ACCESS_2_SHADER_WRITE_BIT : 0)};
        all.push_back(use);
    }
    return all;
}

void Pass::replay(VkCommandBuffer commands) const {
    device_->begin_label(commands, name_.c_str());
    for (const Command& command : commands_) {
        command(commands);
    }
    if (renders_) {
        vkCmdEndRendering(commands);
    }
    device_->end_label(commands);
}

} // namespace gloam::graph
