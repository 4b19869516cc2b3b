#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"

#include <gloam/model.h>

#include <filesystem>

namespace gloam::io {

/// Reads a model in any format that Gloam knows, told by its content or else by its extension.
Model load_model(const std::filesystem::path& path, const ImportSettings& settings, Jobs& jobs, Log& log,
                 const Cache& cache);

} // namespace gloam::io
