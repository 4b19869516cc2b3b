// Needs `params.scene` and `params.candidates`.
#ifndef GLOAM_COMMON_VISIBILITY_GLSL
#define GLOAM_COMMON_VISIBILITY_GLSL

#include "render/common/corner.glsl"
#include "render/common/visibility.h"

Candidate candidate_of(uint id) {
    return params.candidates.at[id >> triangle_bits];
}

uint triangle_of(uint id) {
    return id & ((1 << triangle_bits) - 1);
}

struct Triangle {
    InstanceRecord instance;
    MeshRecord mesh;
    uvec3 vertices;
    bool is_simplified; ///< It is not of the full mesh.
};

Triangle triangle_in(InstanceRecord instance, uint meshlet_index, uint number, uint view) {
    MeshRecord mesh = instance.mesh.at[0];
    Meshlet meshlet = mesh.meshlets.at[meshlet_index];
    uvec3 corners = meshlet_corners(mesh, meshlet, number);
    return Triangle(instance, mesh,
                    uvec3(vertex_in_view(mesh, meshlet, corners.x, view),
                          vertex_in_view(mesh, meshlet, corners.y, view),
                          vertex_in_view(mesh, meshlet, corners.z, view)),
                    meshlet_index >= mesh.full_meshlet_count);
}

/// For a mesh that is the same in all views.
Triangle triangle_in(InstanceRecord instance, uint meshlet_index, uint number) {
    return triangle_in(instance, meshlet_index, number, 0);
}

Triangle load_triangle(uint id) {
    Candidate candidate = candidate_of(id);
    return triangle_in(params.scene.instances.at[candidate.instance], meshlet_of(candidate), triangle_of(id),
                       view_of(candidate));
}

Corner corner_of(Triangle triangle, uint corner) {
    return load_corner(triangle.instance, triangle.mesh, triangle.vertices[corner]);
}

Corner[3] corners_of(Triangle triangle) {
    return Corner[](corner_of(triangle, 0), corner_of(triangle, 1), corner_of(triangle, 2));
}

vec3 corner_position(Triangle triangle, uint corner) {
    return place_vertex(triangle.instance, params.scene.eye, corner_of(triangle, corner).vertex.position);
}

#endif
