#pragma once

#include "gpu/buffer.h"
#include "render/cloth/params.h"
#include "scene/cloth/drape.h"

#include <memory>
#include <vector>

namespace gloam::render {

/// A pattern on the GPU.
class WeaveBuffers {
public:
    WeaveBuffers(gpu::Device& device, const detail::Pattern& pattern);

    [[nodiscard]] const WeaveRecord& record() const { return record_; }

private:
    std::vector<std::unique_ptr<gpu::Buffer>> buffers_;
    WeaveRecord record_{};
};

/// One cloth's state, which starts as its drape did.
struct ClothBuffers {
    ClothBuffers(gpu::Device& device, const detail::Drape& drape, std::shared_ptr<const WeaveBuffers> its_weave);

    std::shared_ptr<const WeaveBuffers> weave;
    gpu::Buffer masses;
    gpu::Buffer airs;
    gpu::Buffer pulls;
};

} // namespace gloam::render
