#ifndef GLOAM_COMMON_CLUSTERS_GLSL
#define GLOAM_COMMON_CLUSTERS_GLSL

#include "render/common/clusters.h"
#include "render/common/math.glsl"

/// The first and last slices have no outer ends.
uint slice_at(ClusterGrid grid, float z) {
    return uint(clamp(log2(max(z, 1e-30)) * grid.slice_terms.x + grid.slice_terms.y, 0, slice_count - 1));
}

/// Which of the 32 lights of `word` reach a tile, at any depth.
uint tile_mask(ClusterReader clusters, uvec2 tile, uint word) {
    uint words = clusters.grid.words;
    return clusters.masks.at[tile.x * words + word] &
           clusters.masks.at[(clusters.grid.tiles.x + tile.y) * words + word];
}

uint slice_mask(ClusterReader clusters, uint slice, uint word) {
    return clusters.masks.at[(clusters.grid.tiles.x + clusters.grid.tiles.y + slice) * clusters.grid.words + word];
}

#endif
