// The `main` of a pass that lays something over the voxels' faces. Needs `params.faces`.
#ifndef GLOAM_COMMON_COVERS_GLSL
#define GLOAM_COMMON_COVERS_GLSL

#define VOXELS params.faces.voxels

#include "render/common/queue.glsl"
#include "render/common/voxels.glsl"

layout(local_size_x = covered_faces_per_group) in;

struct CoveredFace {
    vec3 center; ///< Of its voxel.
    vec3 normal;
    float voxel;
    vec3 albedo;
    vec3 emission;
};

void cover(inout CoveredFace face);

void main() {
    uint index = group_index() * covered_faces_per_group + gl_LocalInvocationIndex;
    if (index >= min(params.faces.queue.at[0].count, params.faces.capacity)) {
        return;
    }
    Face bare = VOXELS.faces.at[index];
    if ((bare.key & face_is_live) == 0) {
        return;
    }
    FaceCover before = FaceCover(bare.albedo, bare.emission);
    if (params.faces.is_first == 0) {
        before = params.faces.covers.at[index];
    }
    uint cascade = cascade_of_face(bare.key);
    CoveredFace face =
        CoveredFace(from_grid(cascade, vec3(voxel_at(voxel_of_face(bare.key))) + 0.5), unpack_direction(bare.normal),
                    VOXELS.cascades[cascade].voxel, unpack_light(before.albedo), unpack_light(before.emission));
    cover(face);
    params.faces.covers.at[index] = FaceCover(pack_light(face.albedo), pack_light(face.emission));
}

#endif
