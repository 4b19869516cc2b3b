#pragma once

#include <gloam/mesh.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gloam::detail {

inline constexpr std::uint32_t max_meshlet_vertices = 128;
inline constexpr std::uint32_t max_meshlet_triangles = 128;

/// A patch of triangles that is culled and rasterised as one.
struct MeshletRange {
    glm::vec3 center; ///< Of the bounding sphere.
    float radius;
    /// From `eye`, all triangles face away if
    /// dot(center - eye, cone_axis) >= cone_cutoff * length(center - eye) + radius.
    glm::vec3 cone_axis;
    float cone_cutoff;
    std::uint32_t first_vertex;   ///< In `meshlet_vertices`.
    std::uint32_t first_triangle; ///< In `meshlet_triangles`.
    std::uint32_t vertex_count;
    std::uint32_t triangle_count;
};

/// One level of detail: a run of meshlets.
struct LevelRange {
    std::uint32_t first_meshlet;
    std::uint32_t meshlet_count;
    float error;    ///< How far it strays from the full mesh, in the mesh's metres; 0 for a user's level.
    float distance; ///< See `DetailLevel`; 0 for a level made here.
};

/// What lies in one cell of a mesh's own grid and faces one of six ways. It is within a box, and within a slab.
struct Surfel {
    glm::vec3 center;
    std::uint32_t triangle; ///< That lends it a material: a meshlet, above the triangle's number in that.
    glm::vec3 half_size;
    std::uint32_t weights; ///< Of that triangle's second and third corner, as 16-bit fractions.
    std::uint32_t normal;  ///< Of the slab, as signed bytes.
    float height;          ///< Of the slab's middle, over `center`.
    float half_thickness;
    float width; ///< The root of its area.
};

/// A mesh's own voxels. They stand in for its triangles in the scene's voxels, where they are fewer and fine enough.
struct Stamp {
    /// Finest first. An error is a cell's side, and runs are numbered on from the mesh's meshlets.
    std::vector<LevelRange> levels;
    std::vector<MeshletRange> runs; ///< These have surfels in place of triangles, and no vertices.
    std::vector<Surfel> surfels;
};

/// A checked mesh, cut into meshlets. Each vertex array is empty or as long as `positions`.
struct MeshState {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;  ///< Unit length. Empty shades flat.
    std::vector<glm::vec4> tangents; ///< Unit length, w = 1 or -1. Present exactly if `normals` and `uv0` are.
    std::vector<glm::vec2> uv0;
    std::vector<glm::vec2> uv1;
    std::vector<glm::vec4> colors;
    /// Each vertex's weights sum to 1. Every joint, even one of weight 0, is below `joint_count`.
    std::vector<JointWeights> joint_weights;
    std::uint32_t joint_count = 0;
    /// A target has `normals` or `tangents` only if the mesh has.
    std::vector<MorphTarget> morph_targets;
    std::vector<Bounds> joint_bounds;  ///< For each joint, around the vertices that it moves.
    std::vector<Bounds> morph_offsets; ///< For each target, around its `positions`.

    /// The full mesh, and then ever simpler ones, whose errors and distances never fall. Empty if `meshlets` is.
    std::vector<LevelRange> levels;
    std::vector<MeshletRange> meshlets;           ///< Empty if every triangle was degenerate.
    std::vector<std::uint32_t> meshlet_vertices;  ///< Indices of vertices.
    std::vector<std::uint32_t> meshlet_triangles; ///< Three 8-bit corners each, lowest byte first.
    Stamp stamp;

    Bounds bounds;
    /// Watertight and facing outward, so its back faces can never be the nearest to a light outside.
    bool closed = false;
    std::size_t source_vertex_count = 0;
    std::size_t source_triangle_count = 0;
};

} // namespace gloam::detail
