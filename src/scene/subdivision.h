#pragma once

#include <gloam/mesh.h>

namespace gloam::detail {

/// The full level of a mesh that has triangles, without its joints and morphs.
MeshData unpack(const MeshState& state);

/// Halves each edge that is longer than `edge_length` until none is, or until there would be more than about
/// four million triangles. The shape stays as it was, with no levels of detail.
/// A mesh that has joints or morphs is returned as it is.
Mesh subdivided(const Mesh& mesh, float edge_length);

} // namespace gloam::detail
