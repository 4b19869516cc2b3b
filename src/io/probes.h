#pragma once

// A bake is a folder: `probes.json` and four 16-bit PNGs. docs/gi.md has the format.

#include "scene/baked_probes.h"

#include <filesystem>

namespace gloam::io {

/// Whether `load_probes` would find a manifest.
bool is_bake(const std::filesystem::path& path);
/// `path` is the folder, or the manifest in it.
detail::BakedProbes load_probes(const std::filesystem::path& path);
/// Makes the folder if need be.
void save_probes(const std::filesystem::path& folder, const detail::BakedProbes& baked);

} // namespace gloam::io
