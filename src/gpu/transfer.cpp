#include "gpu/transfer.h"

#include "gpu/commands.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace gloam::gpu {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{4} << 20U;
constexpr std::size_t max_idle_chunks = 4;
constexpr std::size_t max_staged_bytes = std::size_t{256} << 20U;

VkBufferImageCopy whole_image(const Image& image, std::size_t buffer_offset) {
    return {
        .bufferOffset = buffer_offset, .imageSubresource = {image.aspect(), 0, 0, 1}, .imageExtent = image.extent()};
}

VkOffset3D level_size(const Image& image, std::uint32_t level) {
    const VkExtent3D top = image.extent();
    return {static_cast<int>(std::max(top.width >> level, 1U)), static_cast<int>(std::max(top.height >> level, 1U)), 1};
}

} // namespace

void Transfer::initialise(const Image& image) {
    change_layout(commands(), image.handle(), image.aspect(), VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
}

void Transfer::upload(const Buffer& buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (!bytes.empty()) {
        std::memcpy(reserve(buffer, offset, bytes.size()).data(), bytes.data(), bytes.size());
    }
}

std::span<std::byte> Transfer::reserve(const Buffer& buffer, std::size_t offset, std::size_t size) {
    const Staged staged = make_room(size);
    const VkBufferCopy region{staged.offset, offset, size};
    vkCmdCopyBuffer(commands(), staged.buffer, buffer.handle(), 1, &region);
    return staged.bytes;
}

void Transfer::upload(const Image& image, std::span<const std::byte> pixels) {
    const Staged staged = stage(pixels);
    const VkBufferImageCopy region = whole_image(image, staged.offset);
    vkCmdCopyBufferToImage(commands(), staged.buffer, image.handle(), VK_IMAGE_LAYOUT_GENERAL, 1, &region);

    for (std::uint32_t level = 1; level < image.levels(); ++level) {
        memory_barrier(commands(), transfer_work, transfer_work);
        const VkImageBlit halve{.srcSubresource = {image.aspect(), level - 1, 0, 1},
                                .srcOffsets = {{}, level_size(image, level - 1)},
                                .dstSubresource = {image.aspect(), level, 0, 1},
                                .dstOffsets = {{}, level_size(image, level)}};
        vkCmdBlitImage(commands(), image.handle(), VK_IMAGE_LAYOUT_GENERAL, image.handle(), VK_IMAGE_LAYOUT_GENERAL, 1,
                       &halve, VK_FILTER_LINEAR);
    }
}

void Transfer::upload_levels(const Image& image, std::span<const std::byte> levels) {
    const Format format = image.info().format;
    const std::size_t block = format == Format::bc7 || format == Format::bc7_srgb ? 4 : 1;
    const Staged staged = stage(levels);
    std::size_t offset = staged.offset;
    for (std::uint32_t level = 0; level < image.levels(); ++level) {
        const VkOffset3D size = level_size(image, level);
        const VkExtent3D extent{static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), 1};
        const VkBufferImageCopy region{
            .bufferOffset = offset, .imageSubresource = {image.aspect(), level, 0, 1}, .imageExtent = extent};
        vkCmdCopyBufferToImage(commands(), staged.buffer, image.handle(), VK_IMAGE_LAYOUT_GENERAL, 1, &region);
        offset += round_up(extent.width, block) * round_up(extent.height, block) * bytes_per_pixel(format);
    }
}

void Transfer::download(const Image& image, std::span<std::byte> pixels) {
    const Buffer host(*device_, "download", pixels.size(), Memory::download);
    const VkBufferImageCopy region = whole_image(image, 0);
    memory_barrier(commands(), transfer_work, transfer_work);
    vkCmdCopyImageToBuffer(commands(), image.handle(), VK_IMAGE_LAYOUT_GENERAL, host.handle(), 1, &region);
    memory_barrier(commands(), transfer_work, host_reads);
    device_->wait(device_->submit({}));
    std::memcpy(pixels.data(), host.mapped().data(), pixels.size());
}

void Transfer::limit_staging() {
    if (staged_bytes_ > max_staged_bytes) {
        device_->wait(device_->submit({}));
    }
}

VkCommandBuffer Transfer::finish() {
    if (commands_ != VK_NULL_HANDLE) {
        memory_barrier(commands_, transfer_work, all_work);
        end_commands(commands_);
    }
    chunk_.reset();
    staged_bytes_ = 0;
    return std::exchange(commands_, VK_NULL_HANDLE);
}

VkCommandBuffer Transfer::commands() {
    if (commands_ == VK_NULL_HANDLE) {
        commands_ = device_->borrow_commands().buffer;
        begin_commands(commands_);
        memory_barrier(commands_, all_work, transfer_work);
    }
    return commands_;
}

Transfer::Staged Transfer::stage(std::span<const std::byte> bytes) {
    const Staged staged = make_room(bytes.size());
    std::memcpy(staged.bytes.data(), bytes.data(), bytes.size());
    return staged;
}

Transfer::Staged Transfer::make_room(std::size_t size) {
    uploaded_bytes_ += size;
    if (!chunk_ || chunk_used_ + size > chunk_->size()) {
        if (size > chunk_bytes || idle_chunks_.empty()) {
            chunk_ = std::make_shared<Buffer>(*device_, "staging", std::max(size, chunk_bytes), Memory::upload);
        } else {
            chunk_ = std::move(idle_chunks_.back());
            idle_chunks_.pop_back();
        }
        chunk_used_ = 0;
        device_->retire([this, chunk = chunk_] {
            if (chunk->size() == chunk_bytes && idle_chunks_.size() < max_idle_chunks) {
                idle_chunks_.push_back(chunk);
            }
        });
    }
    const Staged staged{chunk_->handle(), chunk_used_, chunk_->mapped().subspan(chunk_used_, size)};
    chunk_used_ += round_up(size, 16);
    staged_bytes_ += size;
    return staged;
}

} // namespace gloam::gpu
