#ifndef GLOAM_DEBUG_PARAMS_H
#define GLOAM_DEBUG_PARAMS_H

#include "render/common/clusters.h"
#include "render/common/gbuffer.h"
#include "render/common/records.h"
#include "render/common/view.h"
#include "render/common/visibility.h"

SHARED_BEGIN

// In the order of `DebugView`.
const uint show_base_color = 1;
const uint show_normal = 2;
const uint show_roughness = 3;
const uint show_metallic = 4;
const uint show_specular = 5;
const uint show_occlusion = 6;
const uint show_emission = 7;
const uint show_depth = 8;
const uint show_shadow = 9;
const uint show_cascades = 10;
const uint show_lights = 11;
const uint show_meshlets = 12;
const uint show_triangles = 13;
const uint show_motion = 14;
const uint show_lod = 16;

struct DebugParams {
    View view;
    ClusterReader clusters;
    READS(Candidate) candidates;
    READS(InstanceRecord) instances;
    GBufferReader gbuffer;
    vec4 cascade_ends;
    SampledImage shadow_mask; ///< 0 if there is none.
    SampledImage ids;
    SampledImage motion;
    StorageImage picture;
    uint show;
    float white_depth;
};

/// See `ShadowMapPlace`.
struct ShownMap {
    SampledImage image;
    ivec2 origin;
    int resolution;
    ivec4 drawn;
    float depth_at_reach;
};
ADDRESSABLE(ShownMap, 4);

struct ShadowMapsParams {
    READS(ShownMap) maps;
    uint count;
    int columns;
    int cell_side;
    StorageImage picture;
    ivec2 size;
};

SHARED_END

#endif
