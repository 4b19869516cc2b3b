#ifndef GLOAM_WATER_PARAMS_H
#define GLOAM_WATER_PARAMS_H

#include "render/common/covers.h"
#include "render/common/gbuffer.h"
#include "render/common/lights.h"
#include "render/common/view.h"
#include "scene/water/wave.h"

SHARED_BEGIN

#ifdef __cplusplus
using detail::Wave;
#endif
ADDRESSABLE(Wave, 16);

/// The patterns of foam and gusts repeat after this many metres.
const float pattern_period = 16384;
const float endless_water = 1e7F;
const uint most_rings = 256;
/// Probes are read once for a square of this many pixels a side.
const int probed_stride = 4;
const uint probed_group_side = 8;

/// See `Water`. Its own space is the world's, turned about Y.
struct WaterRecord {
    READS(Wave) waves; ///< Around the eye.
    vec2 turn;         ///< Its X axis, in the world's X and Z.
    vec3 low;          ///< The corners of its box, in its own space.
    float level;
    vec3 high;
    float reach; ///< Of its waves.
    vec3 color;
    float foam;
    vec3 absorption;
    float whitecaps;
    vec2 pattern_origin; ///< Where the eye is in the patterns, which drift with the current.
    float caustics;
    uint padding;
};
ADDRESSABLE(WaterRecord, 8);

struct WaterList {
    READS(WaterRecord) records;
    uint count;
    float beat; ///< An angle that rises with time.
};

struct RingRecord {
    vec3 center;
    float front;   ///< Its radius.
    float spacing; ///< Of its crests at the front.
    float slope;
    float foam;
    float size;
};
ADDRESSABLE(RingRecord, 16);

/// A picture that rays are traced through.
struct Picture {
    View view;
    vec3 eye;
    float exposure;     ///< 0 if it is the frame's.
    SampledImage color; ///< 0 if there is no picture.
    SampledImage depth;
};

struct TraceWaterParams {
    View view;
    WaterList waters;
    SampledImage opaque_depth;
    StorageImage sightings;
    StorageImage depth;
    StorageImage air_depth; ///< 0 if no pixel starts in water.
    float near_plane;
};

struct CoverWithWaterParams {
    CoveredFaces faces;
    WaterList waters;
};

struct LightBedParams {
    View view;
    LightingRecord lighting;
    WaterList waters;
    READS(float) pre_exposure;
    GBufferReader gbuffer;
    SampledImage dry;
    StorageImage wet;    ///< The same image.
    StorageImage behind; ///< A copy.
    float brightest;
};

struct ProbeWaterParams {
    View view;
    LightingRecord lighting;
    WaterList waters;
    SampledImage sightings;
    SampledImage depth;
    StorageImage probed; ///< Diffuse light, how far ahead it was taken, and whether it was.
};

struct ShadeWaterParams {
    View view;
    LightingRecord lighting;
    WaterList waters;
    READS(float) pre_exposure;
    READS(RingRecord) rings;
    Picture behind;
    Picture mirror;
    uint mirrored_water; ///< The one that `mirror` is for.
    uint traces_screen;
    uint ring_count;
    float ring_lift;   ///< No wave carries a ring farther from its level.
    vec3 shadowed_low; ///< Shadow maps hold nothing for points outside this box.
    vec3 shadowed_high;
    SampledImage sightings;
    SampledImage depth;
    SampledImage probed; ///< 0 if there are no probes.
    StorageImage color;
    float footprint;
    float near_plane;
    float brightest;
};

/// For depths that are 1 - `tilt` * (y - `height`) / z.
struct StraightenDepthParams {
    View view;
    SampledImage tilted;
    StorageImage depth;
    float tilt;
    float height;
};

SHARED_END

#endif
