#pragma once

// The benchmarks' meshes, fixed down to the order of their indices, which `gloam::shapes` does not promise.

#include <gloam/mesh.h>

namespace gloam::bench {

MeshData floor_mesh(float half_size);
/// Of diameter 1, with 544 vertices and 960 triangles.
MeshData sphere_mesh();
/// Upright, with `ring_steps` around the ring and `tube_steps` around the tube.
MeshData torus_mesh(std::uint32_t ring_steps, std::uint32_t tube_steps);

} // namespace gloam::bench
