// Marking every cell that a leaf touches would make a crown solid. So leaves are replaced by a few solid specks, picked
// at random from their area, which together stop as much light as they do. Needs `VOXELS` and `params.scene`.
#ifndef GLOAM_VOXELS_SPECKS_GLSL
#define GLOAM_VOXELS_SPECKS_GLSL

#include "render/common/visibility.glsl"
#include "render/common/voxels.glsl"

/// How many specks a triangle is worth if it has no holes; 0 if it is to be voxelised as it is.
float specks_in(uint cascade, Triangle triangle) {
    // A ray meets half of a sheet's area on average, and a quarter of a cube's six sides.
    const float area_of_speck = 3;
    const float most_specks = 64;
    if (!has_flag(triangle.instance, instance_is_foliage)) {
        return 0;
    }
    vec3 first = corner_of(triangle, 0).vertex.position;
    mat2x3 edges =
        triangle.instance.axes / VOXELS.cascades[cascade].voxel *
        mat2x3(corner_of(triangle, 1).vertex.position - first, corner_of(triangle, 2).vertex.position - first);
    float passed = 0.5 * params.scene.materials.at[triangle.instance.material].factors.subsurface;
    float count = length(cross(edges[0], edges[1])) / 2 * (1 - passed) / area_of_speck;
    return count <= most_specks ? count : 0;
}

#endif
