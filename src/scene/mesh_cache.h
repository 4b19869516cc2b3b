#pragma once

#include "core/cache.h"

#include <gloam/mesh.h>

namespace gloam::detail {

/// The same as `Mesh(data)`, but a large one is prepared only once.
Mesh cached_mesh(MeshData data, const Cache& cache);

} // namespace gloam::detail
