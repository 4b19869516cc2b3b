#pragma once

#include "core/cache.h"
#include "core/jobs.h"
#include "core/log.h"
#include "io/assimp/format.h"

#include <gloam/model.h>

#include <filesystem>

namespace gloam::io {

/// Reads an FBX, OBJ, Collada, PLY or STL file. Throws `Error` with file and cause.
Model load_with_assimp(const std::filesystem::path& path, assimp::Format format, Jobs& jobs, Log& log,
                       const Cache& cache);

} // namespace gloam::io
