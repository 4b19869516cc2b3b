#ifndef GLOAM_COMMON_DECALS_H
#define GLOAM_COMMON_DECALS_H

#include "render/common/shared.h"

SHARED_BEGIN

struct DecalRecord {
    mat3
        to_box; ///< From eye space, about the centre, to where the box runs from -1 to 1. Its rows are at right angles.
    vec3 center; ///< In eye space.
    vec3 reach;  ///< Along eye space's axes.
    uint material;
    vec2 cosines; ///< Of the angles at which it has gone, and at which it is whole.
    float depth_fade;
    float presence;
    float glow;
    float color;
    float finish;
    uint padding;
};
ADDRESSABLE(DecalRecord, 16);

/// Each of the screen's tiles has one bit for each decal, the lowest decal first.
struct DecalReader {
    READS(DecalRecord) records;
    READS(uint) masks;
    READS(uvec2) spans; ///< For each tile, its first word with a bit set, and the one after its last.
    uint words;         ///< For each tile. With 0 there are no decals, and the rest is unset.
    uint tiles_across;
};

SHARED_END

#endif
