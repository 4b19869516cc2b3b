#pragma once

#include "gpu/buffer.h"
#include "render/post/params.h"
#include "scene/lut.h"

#include <gloam/post.h>

#include <filesystem>
#include <memory>

namespace gloam::render {

/// The GPU's copy of the LUT that the settings name.
class LoadedLut {
public:
    using Loader = detail::Lut (*)(const std::filesystem::path&);
    /// It is loaded again only when the settings name another.
    void update(gpu::Device& device, const PostSettings& settings, Loader load);
    [[nodiscard]] const LutRecord& record() const { return record_; }

private:
    std::filesystem::path source_;
    std::unique_ptr<gpu::Buffer> colors_;
    LutRecord record_{};
};

} // namespace gloam::render
