#pragma once

#include "gpu/buffer.h"

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace gloam::graph {

/// What the CPU writes anew each frame. Shaders read small things where they are written, so each frame in flight has
/// its own blocks. That memory is scarce, so large things are uploaded.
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
    /// Reuses the memory of the last frame that had this slot, which must have finished.
    void begin_frame(std::size_t slot);

private:
    struct Block {
        std::unique_ptr<gpu::Buffer> buffer;
        std::size_t used = 0;
    };

    gpu::Device* device_;
    std::array<std::vector<Block>, 2> blocks_;
    std::size_t slot_ = 0;
    std::vector<std::unique_ptr<gpu::Buffer>> large_;
    std::size_t large_in_use_ = 0;
};

} // namespace gloam::graph
