#ifndef GLOAM_RASTER_PARAMS_H
#define GLOAM_RASTER_PARAMS_H

#include "render/common/queue.h"
#include "render/common/records.h"
#include "render/common/visibility.h"

SHARED_BEGIN

const uint setups_per_group = 64;
const uint tiles_per_group = 4;
const uint postponed_per_group = 128;

const uint view_planes = 8;

/// Which levels of detail a view allows, by the distance from `eye` to an instance's bounding sphere.
struct DetailRule {
    vec3 eye;
    float error; ///< With the next, how far a level may stray.
    float error_per_metre;
    float distance_scale; ///< For levels that a user gave distances; 0 leaves those out.
    float least_distance; ///< That those levels take any instance to have.
    float stamp_side;     ///< Of the widest cells with which a stamp may stand in for triangles.
    float foliage_slack;  ///< How many times farther still foliage may stray.
    ARRAY(uint, 3) padding;
};

/// One of the views that a job draws, into its own part of the target.
struct RasterView {
    mat4 to_clip;
    ARRAY(vec4, view_planes) planes; ///< Facing inward.
    vec4 limit;                      ///< A sphere, outside which it needs nothing.
    vec4 eye;                        ///< For a parallel view, the way to it, with w = 0.
    ivec2 origin;
    ivec2 size;
    DetailRule detail;
};
ADDRESSABLE(RasterView, 16);

/// An instance in one view. A lane's first sighting has its own index, and any others lie beyond those of all.
struct Sighting {
    uint first; ///< The `meshlet_and_view` of its first candidate.
    uint meshlet_count;
    uint next; ///< 0 at the end.
};
ADDRESSABLE(Sighting, 4);

/// The pyramid's finest cells are 2 to this power pixels wide, and each level doubles that.
const int finest_cell_bits = 2;
const int pyramid_levels = 5;
const uint pyramid_group_side = 8;

struct DepthPyramid {
    mat4 to_clip;
    vec4 row_lengths;   ///< Of that matrix, without its translation.
    READS(float) cells; ///< Unset if there is no pyramid.
    ivec2 size;         ///< Of the picture.
    ARRAY(uint, pyramid_levels) firsts;
    uint padding;
};

/// See `Drawn`. What was not drawn into is unset.
struct DrawnReader {
    READS(uint64_t) depths_and_ids;
    ARRAY(SampledImage, 2) depths;
    ARRAY(SampledImage, 2) ids;
    ivec2 size;
};

/// A triangle that is ready to be filled.
struct ScreenTriangle {
    ARRAY(ivec2, 3) corners; ///< In 256ths of a pixel.
    uvec2 bounds;            ///< Its first and last pixel, as 16-bit pairs.
    vec3 depths;
    uint id;
};
ADDRESSABLE(ScreenTriangle, 16);

/// `VkDrawIndirectCommand`.
struct DrawArguments {
    uint vertex_count;
    uint instance_count;
    uint first_vertex;
    uint first_instance;
};
ADDRESSABLE(DrawArguments, 16);

/// Where the compute rasteriser draws. Each variant of fill.glsl uses its own part.
struct RasterTarget {
    WRITES(uint64_t) depths_and_ids;
    WRITES(uint) fragment_heads;
    WRITES(Fragment) fragments;
    WRITES(Queue) fragment_queue;
    uint fragment_capacity;
    SampledImage opaque_depth;
    StorageImage depths;
    uint width;
};

/// The side of the square that one group clears.
const uint clear_side = 4 * tile_side;

struct ClearParams {
    READS(RasterView) views;
    StorageImage depths;
};

struct CullInstancesParams {
    SceneRecord scene;
    READS(RasterView) views;
    WRITES(uint) firsts; ///< For each lane, its first candidate within its group.
    WRITES(uint) group_totals;
    WRITES(Sighting) sightings;
    WRITES(Queue) sighting_queue; ///< Of those after a lane's first.
    uint sighting_capacity;
    uint view_count;
    uint lanes; ///< For each instance.
    uint thread_count;
    uint tested_flags;
    uint wanted_flags;
    uint culls;
};

struct ScanTotalsParams {
    WRITES(uint) totals; ///< Each becomes the sum of those before it.
    WRITES(Queue) sum;
    uint count;
    uint capacity;
};

struct CullMeshletsParams {
    SceneRecord scene;
    READS(RasterView) views;
    READS(uint) firsts;
    READS(uint) group_firsts;
    READS(Sighting) sightings;
    READS(uint) bin_instances; ///< The first of each bin.
    READS(Queue) candidate_queue;
    WRITES(Candidate) candidates;
    WRITES(uint) bin_candidates; ///< The first of each bin.
    WRITES(uint) visible;        ///< Each bin's part starts where its candidates do.
    WRITES(Queue) visible_queues;
    WRITES(uvec4) survivors; ///< Unset if the hardware draws nothing.
    DepthPyramid pyramid;    ///< Of the last frame.
    WRITES(uint) postponed;
    WRITES(Queue) postponed_queue;
    uint lanes;
    uint group_count;
    uint capacity;
    uint culls;
    uint is_shadow;
};

struct CullPostponedParams {
    SceneRecord scene;
    READS(RasterView) views;
    DepthPyramid pyramid;
    READS(Candidate) candidates;
    READS(uint) bin_candidates;
    READS(uint) postponed;
    READS(Queue) postponed_queue;
    WRITES(uint) visible;
    WRITES(Queue) visible_queues;
    uint capacity;
};

struct StartPyramidParams {
    DrawnReader drawn;
    WRITES(float) cells;
    ivec2 size;
};

struct GrowPyramidParams {
    READS(float) cells;
    WRITES(float) middle_cells;
    WRITES(float) top_cells;
    ivec2 size; ///< Of `cells`.
};

struct TrianglesParams {
    SceneRecord scene;
    READS(RasterView) views;
    READS(Candidate) candidates;
    MeshletList meshlets;
    RasterTarget target;
    // What is not drawn at once goes to one of these two. With both, `large` takes all that leaves the
    // view, as the hardware would clip that and move its edges.
    WRITES(uvec4) survivors; ///< For each candidate, a bit for each triangle.
    WRITES(uint) large;
    WRITES(Queue) large_queue;
    uint large_capacity;
    uint is_shadow;
    int small_area; ///< The most pixels that one thread visits for its own triangle.
};

struct SetupParams {
    SceneRecord scene;
    READS(RasterView) views;
    READS(Candidate) candidates;
    READS(uint) large;
    READS(Queue) large_queue;
    WRITES(ScreenTriangle) triangles;
    WRITES(mat3) weights; ///< For cut-outs: each corner's barycentrics in the unclipped triangle, over w.
    WRITES(Queue) triangle_queue;
    WRITES(uvec2) tiles; ///< A triangle, and the first pixel of a tile that it touches.
    WRITES(Queue) tile_queue;
    uint triangle_capacity;
    uint tile_capacity;
};

struct TilesParams {
    SceneRecord scene;
    READS(Candidate) candidates;
    READS(ScreenTriangle) triangles;
    READS(mat3) weights;
    READS(uvec2) tiles;
    READS(Queue) tile_queue;
    RasterTarget target;
    uint tile_capacity;
    uint looks_first; ///< It reads a depth before it tries to replace it.
};

struct CountSurvivorsParams {
    READS(uvec4) survivors;
    READS(Queue) candidate_queue;
    WRITES(uint) group_totals;
    uint candidate_capacity;
};

struct ListSurvivorsParams {
    SceneRecord scene;
    READS(Candidate) candidates;
    WRITES(uvec4) survivors; ///< Cleared for the next round.
    READS(Queue) candidate_queue;
    READS(uint) group_firsts;
    READS(uint) bin_candidates;
    WRITES(uint) ids;
    WRITES(DrawArguments) draws; ///< One for each bin.
    uint candidate_capacity;
    uint capacity;
};

struct DrawParams {
    SceneRecord scene;
    READS(RasterView) views;
    READS(Candidate) candidates;
    READS(uint) ids;
    ivec2 target_size;
    uint snaps; ///< Its triangles meet those of the compute rasteriser, and none needs clipping.
};

struct MergeParams {
    DrawnReader drawn;
    StorageImage depth;
    StorageImage ids;
};

SHARED_END

#endif
