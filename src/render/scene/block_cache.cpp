#include "render/scene/block_cache.h"

#include "core/access.h"
#include "render/scene/material_record.h"
#include "scene/bc7.h"
#include "scene/material_state.h"
#include "scene/mipmaps.h"
#include "scene/shader_state.h"

#include <gloam/error.h>

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <system_error>
#include <utility>

namespace gloam::render {
namespace {

/// Raise it when the encoder or the mipmap filter changes, or a warm cache would draw other bytes than a cold one.
constexpr int encoder_version = 1;

/// Calls `visit(texture, is_srgb, cutoff)`. A height map is left out, since it is never compressed.
template <class Visit>
void for_each_texture(const MaterialData& data, const Visit& visit) {
    for (const auto& [map, is_srgb] : detail::map_slots) {
        if (map != &MaterialData::height_map) {
            visit((data.*map).texture, is_srgb, map == &MaterialData::base_color_map ? map_cutoff(data) : 0);
        }
    }
    for (const Parameter& parameter : detail::parameters_of(data)) {
        if (const auto* texture = std::get_if<Texture>(&parameter.value)) {
            visit(*texture, parameter.is_color, 0);
        }
    }
}

} // namespace

std::size_t chain_bytes(Size top, bool is_compressed) {
    const std::size_t bytes = is_compressed ? detail::bc7_bytes(top) : std::size_t{4} * top.width * top.height;
    return bytes + (top == Size{1, 1} ? 0 : chain_bytes(detail::mip_size(top, 1), is_compressed));
}

std::vector<std::byte> BlockCache::blocks(const detail::TextureState& texture, bool is_srgb, float cutoff) const {
    const std::size_t bytes = chain_bytes(texture.size(), true);
    const std::filesystem::path file = file_for(texture, is_srgb, cutoff);
    if (std::vector stored = Cache::read(file); stored.size() == bytes) {
        return stored;
    }
    std::vector<std::byte> chain;
    chain.reserve(bytes);
    if (cutoff > 0) {
        for (const Image& level : detail::cutout_mipmaps(texture.image(), cutoff)) {
            detail::append_bc7(level, *jobs_, chain);
        }
    } else {
        for (Image level = texture.image(); chain.size() < bytes; level = detail::next_mip(level, is_srgb)) {
            detail::append_bc7(level, *jobs_, chain);
        }
    }
    cache_->write(file, chain);
    return chain;
}

void BlockCache::fill(std::span<const Material> materials, const std::function<void(int, int)>& on_progress) const {
    if (cache_->folder().empty()) {
        return;
    }
    std::map<std::filesystem::path, std::tuple<Texture, bool, float>> by_file;
    for (const Material& material : materials) {
        for_each_texture(material.data(), [&](const Texture& texture, bool is_srgb, float cutoff) {
            if (detail::is_large_texture(texture.size())) {
                by_file.try_emplace(file_for(*detail::Access::state(texture), is_srgb, cutoff), texture, is_srgb,
                                    cutoff);
            }
        });
    }
    std::vector<std::tuple<Texture, bool, float>> missing;
    for (const auto& [file, source] : by_file) {
        if (std::error_code ignored; !std::filesystem::exists(file, ignored)) {
            missing.push_back(source);
        }
    }

    std::mutex mutex;
    int done = 0;
    bool stopped = false;
    const auto report = [&](int finished) {
        const std::scoped_lock lock(mutex);
        done += finished;
        if (on_progress && !stopped) {
            stopped = true; // It stays so if the call throws.
            on_progress(done, static_cast<int>(missing.size()));
            stopped = false;
        }
        return !stopped;
    };
    jobs_->parallel_for(missing.size(), [&](std::size_t index) {
        if (!report(0)) {
            return;
        }
        try {
            const auto& [texture, is_srgb, cutoff] = missing[index];
            std::ignore = blocks(*detail::Access::state(texture), is_srgb, cutoff);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): drawing meets the same fault, and reports it
        }
        report(1);
    });
}

std::filesystem::path BlockCache::file_for(const detail::TextureState& texture, bool is_srgb, float cutoff) const {
    return cache_->file_for(Cache::Kind::textures,
                            {bytes_in(fmt::format("{} {} {} {}", texture.digest(), is_srgb, cutoff, encoder_version))});
}

} // namespace gloam::render
