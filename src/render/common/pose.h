#ifndef GLOAM_COMMON_POSE_H
#define GLOAM_COMMON_POSE_H

#include "render/common/records.h"

SHARED_BEGIN

/// Four of a vertex's joints.
struct Influence {
    vec4 weights;
    uvec2 joints; ///< As 16-bit pairs.
};
ADDRESSABLE(Influence, 8);

/// What a morph target adds to each vertex. Any of the arrays may be unset.
struct Morph {
    READS(vec3) positions;
    READS(vec3) normals;
    READS(vec3) tangents;
    float weight;
    uint padding;
};
ADDRESSABLE(Morph, 16);
ADDRESSABLE(mat4, 16);

/// Turns a mesh at rest into one instance's own.
struct PoseJob {
    MeshRecord posed;
    WRITES(MeshRecord) posed_place;
    READS(MeshRecord) rest;
    READS(Influence) influences; ///< Set by set.
    READS(mat4) joints;
    READS(Morph) morphs;
    uint vertex_count;
    uint influence_sets;
    uint morph_count;
    uint joint_count;
    ARRAY(uint, 2) padding;
};
ADDRESSABLE(PoseJob, 16);

SHARED_END

#endif
