#pragma once

#include <gloam/mesh.h>

namespace gloam::io::assimp {

/// Some exporters give a skin the normals of another pose than its vertices'. If many face away from their own
/// triangles, this makes smooth ones in their place and returns true.
bool mend_posed_normals(MeshData& mesh);

} // namespace gloam::io::assimp
