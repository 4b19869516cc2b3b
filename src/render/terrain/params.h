#ifndef GLOAM_TERRAIN_PARAMS_H
#define GLOAM_TERRAIN_PARAMS_H

#include "render/common/records.h"

SHARED_BEGIN

/// A meshlet is a square of this many cells a side, which are twice as wide in each level as in the one before.
const int meshlet_cells = 8;
const int chunk_levels = 5;
const int chunk_cells = meshlet_cells << (chunk_levels - 1);
const int chunk_meshlets = 256 + 64 + 16 + 4 + 1;

/// A square of a terrain, which is drawn as one instance. That instance's first two values are its column and row.
struct TerrainChunk {
    MeshRecord mesh;     ///< `positions` is the address of its `TerrainRecord`.
    vec4 inverse_errors; ///< Of its levels from the second on.
    ARRAY(Level, chunk_levels) levels;
    /// Their `first_vertex` is the column and row of their first cell, and their level, a byte each.
    ARRAY(Meshlet, chunk_meshlets) meshlets;
};
ADDRESSABLE(TerrainChunk, 16);

/// See `GroundRule`. The first of each pair is of the slope, and the second of the height.
struct RuleRecord {
    vec2 least;
    vec2 most;
    vec2 fade;
};

struct LayerRecord {
    RuleRecord rule;
    uint material;
    float repeats_per_metre;
    uint shuffles;
};

/// A grid as images of four channels each, which are unset beyond its last channel.
struct GridRecord {
    ARRAY(SampledImage, 2) images;
    vec2 scale; ///< With the offset, from metres to UVs.
    vec2 offset;
};

const uint most_layers = 8;

struct TerrainRecord {
    READS(TerrainChunk) chunks;
    GridRecord heights;
    GridRecord paint;
    ivec2 cells;
    ivec2 chunk_counts;
    float spacing;
    float blend;
    float variation;
    uint has_parallax;
    uint layer_count;
    uint padding;
    ARRAY(LayerRecord, most_layers) layers;
};
ADDRESSABLE(TerrainRecord, 8);

struct PatchGridParams {
    READS(uint) texels; ///< Floats, or four bytes each.
    StorageImage image;
    uint has_floats;
    ivec2 first;
    ivec2 size;
};

SHARED_END

#endif
