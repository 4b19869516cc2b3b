#pragma once

// The engine's sky light casts no shadows, so occlusion maps darken what the roofs and furniture shelter.

#include <gloam/material.h>
#include <gloam/mesh.h>

namespace gloam::demo {

/// Shades a part of the building at its vertices, through its second UV set.
void shelter_by_vertex(MeshData& mesh, MaterialData& material);
/// Shades the floor with a map of the plan, which is fine enough to show what stands on it.
void shelter_floor(MeshData& mesh, MaterialData& material);

} // namespace gloam::demo
