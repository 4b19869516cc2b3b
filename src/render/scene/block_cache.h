#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "scene/texture_state.h"

#include <gloam/material.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <vector>

namespace gloam::render {

/// The bytes of an image and all its mipmaps.
std::size_t chain_bytes(Size top, bool is_compressed);

/// Compresses large textures, and keeps the results on disk by content. Any thread may use it.
class BlockCache {
public:
    BlockCache(const Cache& cache, Jobs& jobs) : cache_(&cache), jobs_(&jobs) {}

    /// The BC7 blocks of every mip level, the top one first. Throws `Error` if the texture's file is damaged.
    [[nodiscard]] std::vector<std::byte> blocks(const detail::TextureState& texture, bool is_srgb, float cutoff) const;
    /// Compresses those of the materials' textures that are not on disk yet.
    void fill(std::span<const Material> materials, const std::function<void(int done, int total)>& on_progress) const;

private:
    [[nodiscard]] std::filesystem::path file_for(const detail::TextureState& texture, bool is_srgb, float cutoff) const;

    const Cache* cache_;
    Jobs* jobs_;
};

} // namespace gloam::render
