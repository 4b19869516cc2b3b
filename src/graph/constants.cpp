#include "graph/constants.h"

#include "gpu/transfer.h"

#include <algorithm>
#include <utility>

namespace gloam::graph {
namespace {

constexpr std::size_t block_bytes = std::size_t{64} << 10U;
constexpr std::size_t alignment = 256; // the most that Vulkan lets a device ask for

} // namespace

Constants::Place Constants::add(std::span<const std::byte> bytes) {
    const std::size_t size = gpu::round_up(bytes.size(), alignment);
    auto block =
        std::ranges::find_if(blocks_, [&](const Block& it) { return it.bytes.size() + size <= it.buffer->size(); });
    if (block == blocks_.end()) {
        blocks_.push_back({std::make_unique<gpu::Buffer>(*device_, "constants", std::max(size, block_bytes)), {}});
        block = blocks_.end() - 1;
    }
    const std::size_t offset = block->bytes.size();
    block->bytes.insert(block->bytes.end(), bytes.begin(), bytes.end());
    block->bytes.resize(offset + size);
    return {block->buffer.get(), offset};
}

std::pair<Constants::Place, std::span<std::byte>> Constants::reserve(std::size_t size) {
    large_.resize(std::max(large_.size(), large_in_use_ + 1));
    std::unique_ptr<gpu::Buffer>& buffer = large_[large_in_use_++];
    if (!buffer || buffer->size() < size) {
        buffer = std::make_unique<gpu::Buffer>(*device_, "large constants", size + (size / 4));
    }
    return {{buffer.get(), 0}, device_->transfer().reserve(*buffer, 0, size)};
}

void Constants::upload() {
    for (Block& block : blocks_) {
        const std::size_t first = std::exchange(block.uploaded, block.bytes.size());
        device_->transfer().upload(*block.buffer, first, std::span(block.bytes).subspan(first));
    }
}

void Constants::clear() {
    large_in_use_ = 0;
    for (Block& block : blocks_) {
        block.bytes.clear();
        block.uploaded = 0;
    }
}

} // namespace gloam::graph
