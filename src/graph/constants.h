#pragma once

#include "gpu/buffer.h"

#include <cstddef>
#include <memory>
#include <span>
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
};

} // namespace gloam::graph
