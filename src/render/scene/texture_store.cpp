#include "render/scene/texture_store.h"

#include "core/access.h"
#include "gpu/transfer.h"
#include "render/scene/block_cache.h"
#include "scene/cone_map.h"
#include "scene/mipmaps.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <queue>
#include <utility>

namespace gloam::render {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;
/// Halving a texture this small saves next to nothing.
constexpr int least_side = 64;
/// How much is loaded ahead of its upload, unless that would leave threads idle.
constexpr std::size_t batch_bytes = 64 * mebibyte;

gpu::Format format_of(const TextureAsset& asset) {
    if (asset.use == TextureUse::color) {
        return asset.is_compressed ? gpu::Format::bc7_srgb : gpu::Format::rgba8_srgb;
    }
    return asset.is_compressed ? gpu::Format::bc7 : gpu::Format::rgba8;
}

std::vector<std::byte> joined(const std::vector<Image>& levels) {
    std::vector<std::byte> chain;
    for (const Image& level : levels) {
        const std::span bytes = std::as_bytes(std::span(level.pixels));
        chain.insert(chain.end(), bytes.begin(), bytes.end());
    }
    return chain;
}

} // namespace

Size TextureStore::Upload::size() const {
    return detail::mip_size(asset->texture.size(), dropped_levels);
}

std::size_t TextureStore::Upload::bytes() const {
    return chain_bytes(size(), asset->is_compressed);
}

TextureStore::TextureStore(gpu::Device& device, const Cache& cache, std::optional<int> budget_mb, Jobs& jobs, Log& log)
    : device_(&device), cache_(&cache), jobs_(&jobs), log_(&log),
      budget_(budget_mb ? static_cast<std::uint64_t>(*budget_mb) * mebibyte : device.adapter().memory_bytes / 2) {}

std::shared_ptr<TextureAsset> TextureStore::get(const Texture& texture, TextureUse use, float cutoff) {
    const detail::TextureState& state = *detail::Access::state(texture);
    const bool is_large = detail::is_large_texture(state.size());
    const Key key{is_large ? nullptr : &state, state.digest(), use, cutoff};
    if (const auto known = assets_.find(key); known != assets_.end()) {
        return known->second.lock();
    }
    const bool is_compressed = is_large && use != TextureUse::relief && device_->adapter().has_bc7;
    std::shared_ptr<TextureAsset> asset(new TextureAsset{texture, use, cutoff, is_compressed, ++made_},
                                        [this, key](const TextureAsset* unused) {
                                            assets_.erase(key);
                                            is_settled_ = false; // Others may grow into its place.
                                            delete unused;
                                        });
    assets_.emplace(key, asset);
    is_settled_ = false;
    return asset;
}

std::uint64_t TextureStore::settle() {
    if (is_settled_) {
        return revision_;
    }
    ++revision_;
    std::vector<Upload> plan;
    for (const auto& [key, weak] : assets_) {
        if (const auto asset = weak.lock(); !asset->is_damaged) {
            plan.push_back({.asset = asset.get()});
        }
    }
    std::ranges::sort(plan, {}, [](const Upload& upload) { return upload.asset->serial; });
    fit_to_budget(plan);
    std::erase_if(plan,
                  [](const Upload& it) { return it.asset->image && it.asset->dropped_levels == it.dropped_levels; });
    for (const Upload& upload : plan) {
        upload.asset->image.reset();
        upload.asset->revision = revision_;
    }

    for (std::size_t first = 0, end = 0; first < plan.size(); first = end) {
        for (std::size_t bytes = 0; end < plan.size() && (bytes < batch_bytes || end - first < jobs_->thread_count());
             ++end) {
            bytes += plan[end].bytes();
        }
        jobs_->parallel_for(end - first, [&](std::size_t index) { load(plan[first + index]); });
        for (std::size_t index = first; index < end; ++index) {
            send(std::move(plan[index]));
        }
    }
    is_settled_ = true;
    return revision_;
}

void TextureStore::fit_to_budget(std::span<Upload> plan) {
    // By texels and not bytes, so that a compressed texture never ends up coarser than a smaller, exact one.
    std::priority_queue<std::pair<int, std::size_t>> largest;
    const auto offer = [&](std::size_t index) {
        const Size size = plan[index].size();
        if (plan[index].asset->use != TextureUse::relief && std::max(size.width, size.height) > least_side) {
            largest.emplace(size.width * size.height, index);
        }
    };
    std::uint64_t wanted = 0;
    for (std::size_t index = 0; index < plan.size(); ++index) {
        wanted += plan[index].bytes();
        offer(index);
    }
    std::uint64_t total = wanted;
    std::size_t reduced = 0;
    while (total > budget_ && !largest.empty()) {
        const std::size_t index = largest.top().second;
        largest.pop();
        total -= plan[index].bytes();
        reduced += ++plan[index].dropped_levels == 1 ? 1 : 0;
        total += plan[index].bytes();
        offer(index);
    }
    if (reduced > std::exchange(last_reduced_, reduced)) {
        log_->note(fmt::format("the textures need {:.1f} MiB and their budget is {} MiB, so top mip levels are dropped "
                               "from {} of {}; they now take {:.1f} MiB",
                               static_cast<double>(wanted) / mebibyte, budget_ / mebibyte, reduced, plan.size(),
                               static_cast<double>(total) / mebibyte));
    }
}

void TextureStore::load(Upload& upload) const {
    const TextureAsset& asset = *upload.asset;
    const bool is_srgb = asset.use == TextureUse::color;
    const detail::TextureState& state = *detail::Access::state(asset.texture);
    try {
        if (asset.is_compressed || asset.cutoff > 0) {
            const std::vector chain = asset.is_compressed
                                          ? BlockCache(*cache_, *jobs_).blocks(state, is_srgb, asset.cutoff)
                                          : joined(detail::cutout_mipmaps(state.image(), asset.cutoff));
            upload.levels.assign(chain.end() - static_cast<std::ptrdiff_t>(upload.bytes()), chain.end());
            return;
        }
        upload.texels = asset.use == TextureUse::relief ? detail::cached_cone_map(state, *cache_) : state.image();
    } catch (const SystemError&) {
        throw;
    } catch (const Error& error) {
        upload.failure = error.what();
        return;
    }
    for (int level = 0; level < upload.dropped_levels; ++level) {
        upload.texels = detail::next_mip(upload.texels, is_srgb);
    }
}

void TextureStore::send(Upload upload) { // NOLINT(performance-unnecessary-value-param): it frees the upload's memory
    TextureAsset& asset = *upload.asset;
    if (!upload.failure.empty()) {
        asset.is_damaged = true;
        log_->warn(fmt::format("{}; the texture is left out", upload.failure));
        return;
    }
    auto image = std::make_unique<gpu::Image>(*device_, "texture",
                                              gpu::ImageInfo{upload.size(), format_of(asset), gpu::ImageUse::texture});
    if (!upload.levels.empty()) {
        device_->transfer().upload_levels(*image, upload.levels);
    } else {
        device_->transfer().upload(*image, std::as_bytes(std::span(upload.texels.pixels)));
    }
    asset.image = std::move(image);
    asset.dropped_levels = upload.dropped_levels;
    device_->transfer().limit_staging();
}

} // namespace gloam::render
