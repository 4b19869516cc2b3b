#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"

#include <gloam/model.h>

#include <filesystem>

namespace gloam::io {

/// Reads one scene of a `.gltf` or `.glb` file. Throws `Error` with file, place and cause.
Model load_gltf(const std::filesystem::path& path, const ImportSettings& settings, Jobs& jobs, Log& log,
                const Cache& cache);

} // namespace gloam::io
