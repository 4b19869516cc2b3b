#pragma once

#include "render/scene/posed_mesh.h"

#include <memory>
#include <vector>

namespace gloam::render {

/// Writes the vertices that all later passes read. Meshes keep them until their pose changes again.
void deform_meshes(graph::Graph& graph, std::vector<std::shared_ptr<PosedMesh>> meshes, Jobs& workers);

} // namespace gloam::render
