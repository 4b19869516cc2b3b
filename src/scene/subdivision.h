#pragma once

#include <gloam/mesh.h>

namespace gloam::detail {

/// Halves each edge that is longer than `edge_length` until none is, or until there would be more than about
/// four million triangles. The shape stays as it was, with no levels of detail.
/// A mesh that has joints or morphs is returned as it is.
Mesh subdivided(const Mesh& mesh, float edge_length);

} // namespace gloam::detail
