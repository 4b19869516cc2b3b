#pragma once

// A plant is thousands of small open parts, which the usual simplifier must leave as they are.

#include <gloam/mesh.h>
#include <gloam/vegetation.h>

namespace gloam::detail {

/// Whether most of its area is in many flat parts. Like all below, it needs indices.
bool is_of_sheets(const MeshData& mesh);

/// Its levels have ever fewer leaves, enlarged to the same area.
Mesh foliage_mesh(MeshData mesh);
/// Its levels leave out the branches that are thinner than their error, and simplify the rest.
Mesh wood_mesh(MeshData mesh);

/// Two-sided, translucent and moved by the wind.
MaterialData as_leaves(MaterialData material, const PlantSettings& settings);

} // namespace gloam::detail
