#ifndef GLOAM_GI_PARAMS_H
#define GLOAM_GI_PARAMS_H

#include "render/common/covers.h"
#include "render/common/gbuffer.h"
#include "render/common/lights.h"
#include "render/common/probes.h"
#include "render/common/queue.h"
#include "render/common/view.h"

SHARED_BEGIN

const uint lit_faces_per_group = 64;
const uint probes_per_group = 64;
const uint gather_side = 8;
/// Of threads, in a group that gathers.
const uint gathering_columns = 4;
const uint gathering_rows = 24;

/// A face is sampled at this many fixed places, one in each frame. Fixed samples cannot flicker.
const uint phase_count = 8;
const uint links_per_phase = 2;

// Which links are made anew. Those to the sky hold its light, and can take that again with no ray.
const uint relink_none = 0;
const uint relink_sky = 1;
const uint relink_all = 2;

struct FaceSamples {
    ARRAY(uint, phase_count) direct; ///< The luminance of white, in the suns and lamps.
    ARRAY(uint, phase_count* links_per_phase) links;
};
ADDRESSABLE(FaceSamples, 16);

/// In voxels: the side of a cell of the world's light grid.
const int light_cell_side = 8;
const uint light_cells_per_cascade = bricks_per_cascade / 8;
/// A cell that more lights reach holds a sample of them.
const uint lights_per_cell = 32;

struct CellLight {
    uint light;
    float weight; ///< 0 for all after the last.
};
ADDRESSABLE(CellLight, 8);

struct PickLightsParams {
    VoxelScene voxels;
    ClusterReader clusters;
    WRITES(CellLight) cells;
    uint phase;
};

struct SampleFacesParams {
    LightingRecord lighting;
    READS(CellLight) cells;
    WRITES(Face) faces;
    WRITES(FaceSamples) samples;
    READS(Queue) queue;
    uint capacity;
    uint phase;
    uint relinks;
};

struct RunModuleParams {
    VoxelScene voxels;
    SkyRecord sky;
    SceneRecord scene;
    READS(Face) faces;
    WRITES(FaceSamples) samples;
    READS(Queue) queue;
    uint capacity;
    uint phase;
    uint material;
};

struct BounceParams {
    VoxelScene voxels;
    ProbeVolume volume;
    READS(FaceSamples) samples;
    READS(Queue) queue;
    WRITES(uint) bounced; ///< For each face, the luminance of white in its indirect light.
    WRITES(FaceGlow) glows;
    READS(FaceCover) covers; ///< With COVERED.
    uint capacity;
};

/// To the neighbours across a probe's six sides and eight corners.
const uint links_per_probe = 14;

struct ProbeLinks {
    ARRAY(uint, links_per_probe) links;
    uint tag; ///< Of its place in the endless grid.
    uint is_in_air;
};
ADDRESSABLE(ProbeLinks, 16);

struct PropagateParams {
    VoxelScene voxels;
    ProbeVolume volume;
    SkyRecord sky;
    WRITES(ProbeLinks) links;
    READS(uint) flows; ///< For each link, and within that each probe: the luminance from that way.
    WRITES(uint) next_flows;
    WRITES(Probe) probes; ///< Set only in the last step.
    uint probe_count;
    ARRAY(ivec3, max_voxel_cascades) first_bricks; ///< In the endless grid.
    uint phase;                                    ///< Of the links that are made anew.
    uint relinks;
};

struct BakeParams {
    VoxelScene voxels;
    SkyRecord sky;
    WRITES(Probe) probes;
    vec3 origin;
    float spacing;
    ivec3 size;
};

/// The light at every few pixels. Each texel stands for one pixel of its square.
struct GatherGrid {
    ivec2 size;
    ivec2 offset; ///< Of that pixel.
    int stride;
    uint padding;
};

/// Sums over a texel's rays, over their number. See gather.comp.
struct GatheredReader {
    SampledImage guide;
    SampledImage near;
    SampledImage far;
    SampledImage shape;
};

struct GatheredWriter {
    StorageImage guide;
    StorageImage near;
    StorageImage far;
    StorageImage shape;
};

struct GatherParams {
    View view;
    VoxelScene voxels;
    ProbeVolume volume;
    SkyRecord sky;
    GBufferReader gbuffer;
    GatherGrid grid;
    GatheredReader past; ///< 0 if there is none.
    GatheredWriter present;
    mat4 to_past_clip;
    vec3 past_eye;
    uint most_frames; ///< That a texel averages.
    uint ray_count;
    uint frame;
    uint lanes; ///< Threads that share a texel's rays. It divides `gathering_rows`.
};

struct SmoothParams {
    View view;
    GatherGrid grid;
    GatheredReader source;
    GatheredWriter target;
    StorageImage result; ///< In the last pass, in place of `target`.
    int step;
};

struct SpreadParams {
    View view;
    SkyRecord sky;
    GBufferReader gbuffer;
    GatherGrid grid;
    SampledImage gathered;
    StorageImage ambience;
};

struct ReflectParams {
    View view;
    LightingRecord lighting;
    GBufferReader gbuffer;
    READS(float) pre_exposure;
    SampledImage radiance;
    StorageImage color; ///< The same image.
    SampledImage rays;
    SampledImage past; ///< 0 if there is none.
    StorageImage result;
    float brightest;
    mat4 to_past_clip;
    uint frame;
    uint is_everywhere; ///< Otherwise only within reflection probes.
    vec2 roughnesses;   ///< Between these, traced reflections give way to the gathered light.
};

SHARED_END

#endif
