#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"
#include "gpu/image.h"

#include <gloam/texture.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace gloam::render {

enum class TextureUse {
    color, ///< sRGB-encoded.
    data,
    relief, ///< A height map, which becomes a cone map.
};

/// A texture on the GPU, with its mipmaps.
struct TextureAsset {
    Texture texture{};
    TextureUse use = TextureUse::data;
    float cutoff = 0; ///< If above 0, its mipmaps keep the share of it whose alpha is at least this.
    bool is_compressed = false;
    std::uint64_t serial = 0; ///< Counts up as they are made.

    std::unique_ptr<gpu::Image> image{}; ///< Null until the store has settled, and if the file is damaged.
    int dropped_levels = 0;
    bool is_damaged = false;
    std::uint64_t revision = 0; ///< The store's, when `image` last changed.
};

/// The textures on a device, which together keep to a budget. Each is there while a material uses it.
class TextureStore {
public:
    /// An unset budget is half of the device's memory.
    TextureStore(gpu::Device& device, const Cache& cache, std::optional<int> budget_mb, Jobs& jobs, Log& log);

    /// Large textures with the same content share one asset.
    std::shared_ptr<TextureAsset> get(const Texture& texture, TextureUse use, float cutoff = 0);
    /// Shares out the budget, and uploads what is new or changes its size. Returns the latest revision.
    std::uint64_t settle();

    [[nodiscard]] const Cache& cache() const { return *cache_; }

private:
    struct Upload {
        TextureAsset* asset = nullptr;
        int dropped_levels = 0;
        Image texels{};
        std::vector<std::byte> levels{}; ///< In place of `texels`, if the GPU cannot make the mipmaps.
        std::string failure{};

        [[nodiscard]] Size size() const;
        [[nodiscard]] std::size_t bytes() const;
    };
    using Key = std::tuple<const void*, std::string, TextureUse, float>;

    void fit_to_budget(std::span<Upload> plan);
    void load(Upload& upload) const;
    void send(Upload upload);

    gpu::Device* device_;
    const Cache* cache_;
    Jobs* jobs_;
    Log* log_;
    std::uint64_t budget_;
    std::map<Key, std::weak_ptr<TextureAsset>> assets_;
    std::uint64_t made_ = 0;
    std::uint64_t revision_ = 0;
    bool is_settled_ = true;
    std::size_t last_reduced_ = 0;
};

} // namespace gloam::render
