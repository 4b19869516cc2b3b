#pragma once

#include "gpu/buffer.h"

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace gloam::graph {

/// The small things that the CPU writes anew each frame, gathered into few uploads.
class Constants {
public:
    struct Place {
        const gpu::Buffer* buffer;
        std::size_t offset;
    };

    explicit Constants(gpu::Device& device) : device_(&device) {}

    /// The place is aligned for use as a uniform block.
    Place add(std::span<const std::byte> bytes);
    /// For a large one, which the caller writes straight to where it is uploaded from.
    std::pair<Place, std::span<std::byte>> reserve(std::size_t size);
    /// Those added since the last call.
    void upload();
    void clear();

private:
    struct Block {
        std::unique_ptr<gpu::Buffer> buffer;
        std::vector<std::byte> bytes;
        std::size_t uploaded = 0;
    };

    gpu::Device* device_;
    std::vector<Block> blocks_;
    std::vector<std::unique_ptr<gpu::Buffer>> large_;
    std::size_t large_in_use_ = 0;
};

} // namespace gloam::graph
