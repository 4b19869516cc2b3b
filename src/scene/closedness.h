#pragma once

#include <gloam/mesh.h>

namespace gloam::detail {

/// Whether, with equal positions welded, every edge has a partner that runs the other way and every connected part
/// encloses a positive volume.
bool is_closed(const MeshData& mesh);

} // namespace gloam::detail
