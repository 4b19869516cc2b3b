#version 460
// Turns the paint on each repainted face into its material.

#include "render/voxels/params.h"
PARAMS(StaleBricksParams);
#define VOXELS params.voxels

#include "render/common/queue.glsl"
#include "render/common/voxels.glsl"
#include "render/voxels/paint.glsl"

layout(local_size_x = faces_per_group) in;

void main() {
    uint index = group_index() * faces_per_group + gl_LocalInvocationIndex;
    if (index < min(params.pool.queue.at[0].count, params.pool.capacity) &&
        (params.pool.faces.at[index].key & face_is_repainted) != 0) {
        Face face = params.pool.faces.at[index];
        face.key &= ~face_is_repainted;
        finish_paint(params.pool.paints.at[index], vec3(direction_step(direction_of_face(face.key))), face);
        params.pool.faces.at[index] = face;
    }
}
