#ifndef GLOAM_GRASS_PARAMS_H
#define GLOAM_GRASS_PARAMS_H

#include "render/common/covers.h"
#include "render/terrain/params.h"

SHARED_BEGIN

/// A patch is a square of ground with this many places for blades.
const uint patch_blades = scan_size;

/// A blade of level 0 has four segments, one of level 1 has two, and one of level 2 is a triangle.
const uint blade_levels = 3;
#define BLADE_VERTICES(level) ((8U >> (level)) + 1)
#define BLADE_TRIANGLES(level) ((8U >> (level)) - 1)
#define MESHLET_BLADES(level) (128 / BLADE_VERTICES(level))
#define PATCH_MESHLETS(level) ((patch_blades + MESHLET_BLADES(level) - 1) / MESHLET_BLADES(level))

/// In its terrain's space.
struct Blade {
    vec3 root;
    uint side;   ///< From its middle to its edge, along X and Z, as halves.
    uvec3 tips;  ///< From the root, as halves: now, and a frame ago.
    uint color;  ///< The square root of its colour, and how much its normal leans to the ground's.
    uint ground; ///< The normal there.
    uint detail; ///< As halves: its level, with a fraction, and how deep in shade its foot is.
};
ADDRESSABLE(Blade, 8);

/// The start of a meadow's buffer. Its mesh's `positions` are the blades, and its meshlets' `first_vertex` their first
/// blade, above two bits for their level.
struct MeadowRecord {
    MeshRecord mesh;
    Level level;
    SplitPosition eye; ///< That the blades were grown for.
    uvec2 padding;
};
ADDRESSABLE(MeadowRecord, 16);

struct GrassPatch {
    ivec2 cell;
    uint layer_and_level; ///< Two bits for the level.
    uint first_meshlet;
};
ADDRESSABLE(GrassPatch, 16);

/// Where a character presses the grass down, or did.
struct TreadRecord {
    vec3 foot;
    float radius;
    float strength;
};
ADDRESSABLE(TreadRecord, 4);

/// Of this frame and the last together.
const uint most_treads = 1024;

/// Where the grass grows.
struct Soil {
    GridRecord density_map;
    RuleRecord rule;
    uint density_channel;
    uint layer; ///< `most_layers` for any.
};

struct CoverWithGrassParams {
    CoveredFaces faces;
    READS(TerrainRecord) terrain;
    Soil soil;
    mat3 to_own;
    vec3 eye;
    vec3 color;
    float blade_area; ///< For each unit of ground, as seen from all around.
};

struct GrowBladesParams {
    MeadowRecord record;
    WRITES(MeadowRecord) record_place;
    READS(TerrainRecord) terrain;
    READS(GrassPatch) patches;
    WRITES(Blade) blades;
    WRITES(Meshlet) meshlets;
    READS(WindRecord) wind; ///< Around the eye.
    READS(TreadRecord) treads;
    Soil soil;
    mat3 to_world;
    mat3 wind_to_own;
    vec3 eye;
    vec3 color;
    vec3 dry_color;
    uvec3 first_triangles; ///< For each level.
    uint patch_count;
    uint tread_count; ///< Those of the last frame follow them.
    uint all_tread_count;
    uint seed;
    float patch_side; ///< In the first layer.
    float thinning_start;
    float distance;
    vec2 blade_pixels; ///< A blade is as high as 1 / (distance * x + y) pixels.
    float height;
    float width;
    float dryness;
    float stiffness;
    float time;    ///< Within `sway_period`.
    float seconds; ///< Since the last frame.
};

/// In pixels of a blade's height: where the second level, and then the third, start to come in and are all in.
const vec2 level_starts = vec2(80, 27);
const vec2 level_ends = vec2(54, 18);
/// In multiples of `height`.
const float longest_blade = 1.7F;

SHARED_END

#endif
