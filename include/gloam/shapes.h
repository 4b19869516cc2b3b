#pragma once

// Simple meshes, centred on the origin, with normals and UVs. Sizes are in metres.

#include <gloam/mesh.h>

namespace gloam::shapes {

/// Faces +Y; `size` is along X and Z.
MeshData plane(glm::vec2 size = {1, 1});
/// Faces +Z, with this many vertices along X and Y, at least 2 each: a mesh for cloth.
MeshData sheet(glm::vec2 size = {1, 1}, glm::ivec2 vertices = {32, 32});
/// `size` is from side to side.
MeshData box(glm::vec3 size = {1, 1, 1});
/// `segments` is the number of steps around the equator, at least 3.
MeshData sphere(float radius = 0.5F, int segments = 48);
/// Capped, along Y.
MeshData cylinder(float radius = 0.5F, float height = 1, int segments = 48);

} // namespace gloam::shapes
