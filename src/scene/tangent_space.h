#pragma once

#include <gloam/mesh.h>

namespace gloam::detail {

/// Makes the normals unit length, and takes those of no length from the faces around them.
void repair_normals(MeshData& mesh);

/// Makes the tangents unit length with w = 1 or -1, and replaces those that give no direction in the surface.
void repair_tangents(MeshData& mesh);

/// Derives tangents from unit normals and `uv0`, splitting vertices where the UVs are mirrored. As in glTF,
/// cross(normal, tangent.xyz) * w points up the image, toward smaller v.
void generate_tangents(MeshData& mesh);

} // namespace gloam::detail
