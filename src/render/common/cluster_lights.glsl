// The point and spot lights at any point in view. Needs what lights.glsl does.
#ifndef GLOAM_COMMON_CLUSTER_LIGHTS_GLSL
#define GLOAM_COMMON_CLUSTER_LIGHTS_GLSL

#include "render/common/lights.glsl"

void add_cluster_lights(inout vec3 sum, Brdf brdf, Receiver receiver) {
    ClusterReader clusters = params.lighting.clusters;
    uint slice = slice_at(clusters.grid, receiver.z);
    float backlight = largest(sum);
    for (uint word = 0; word < clusters.grid.words; ++word) {
        uint in_tile = tile_mask(clusters, receiver.pixel_place / tile_side, word);
        for (uint rest = in_tile == 0 ? 0 : in_tile & slice_mask(clusters, slice, word); rest != 0;) {
            uint light = word * 32 + take_bit(rest);
            add_light(sum, backlight, clusters.lights.at[light], lamp_of(light), brdf, receiver);
        }
    }
}

#endif
