#version 460
// Light that a face in water sends out has gone down through the water and back, here taken to be straight.

#include "render/water/params.h"
PARAMS(CoverWithWaterParams);

#include "render/common/covers.glsl"
#include "render/water/volume.glsl"

void cover(inout CoveredFace face) {
    for (uint index = 0; index < params.waters.count; ++index) {
        WaterRecord water = water_at(index);
        vec3 own = face.center * axes_of(water);
        // A pool's bottom and sides may lie right on its box.
        bool is_within = largest(max(water.low - own, own - water.high)) < face.voxel / 2;
        vec3 kept = exp(-water.absorption * (is_within ? max(water.level - face.center.y, 0) : 0));
        face.albedo = mix(water.color, face.albedo, kept * kept);
        face.emission *= kept;
    }
}
