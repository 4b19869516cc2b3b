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
    if (size > block_bytes) {
        const auto [place, room] = reserve(size);
        std::ranges::copy(bytes, room.begin());
        return place;
    }
    std::vector<Block>& blocks = blocks_.at(slot_);
    auto block = std::ranges::find_if(blocks, [&](const Block& it) { return it.used + size <= it.buffer->size(); });
    if (block == blocks.end()) {
        blocks.push_back({std::make_unique<gpu::Buffer>(*device_, "constants", block_bytes, gpu::Memory::direct)});
        block = blocks.end() - 1;
    }
    const std::size_t offset = std::exchange(block->used, block->used + size);
    std::ranges::copy(bytes, block->buffer->mapped().subspan(offset).begin());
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

void Constants::begin_frame(std::size_t slot) {
    slot_ = slot;
    large_in_use_ = 0;
    for (Block& block : blocks_.at(slot)) {
        block.used = 0;
    }
}

} // namespace gloam::graph
