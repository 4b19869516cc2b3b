#ifndef GLOAM_PARTICLES_PARAMS_H
#define GLOAM_PARTICLES_PARAMS_H

#include "render/common/lights.h"
#include "render/common/queue.h"
#include "render/common/view.h"
#include "render/common/wind.h"

SHARED_BEGIN

const uint particles_per_group = scan_size;
/// Each merge joins this many sorted runs.
const uint merged_runs = 4;
/// The side of the square of pixels that one workgroup blends. Each thread has 2x2.
const uint sprite_tile_side = 2 * tile_side;
/// Curl noise repeats after this many eddies.
const int eddy_period = 256;
/// The side of a grid of an emitter's own smoke, which wraps around.
const int smoke_grid_side = 32;

const uint shape_box = 1;
const uint shape_disc = 2;
const uint collision_vanish = 2;

struct Particle {
    vec3 position;
    float age; ///< It is dead once this is not below its life.
    vec3 velocity;
    float life; ///< Negated once it has touched a surface.
};
ADDRESSABLE(Particle, 16);

struct AttractorRecord {
    vec3 position;
    float strength;
    float radius;
    float range;
    uint absorbs;
};
ADDRESSABLE(AttractorRecord, 4);

/// From one origin and pose of an emitter to the next.
struct Carry {
    mat3 turn;
    vec3 shift;
};

/// See `ParticleLaunch`.
struct LaunchRecord {
    mat3 axes;
    vec3 from; ///< Where the emitter is as the step starts and ends.
    vec3 to;
    vec3 inherited;
    vec3 half_size;
    vec3 direction;
    vec3 speeds; ///< In the cone, outward and around.
    float least_cosine;
    float hollow;
    float speed_variation;
    float life;
    float life_variation;
    uint shape;
};

/// One step of one emitter. Its particles count from the oldest that is alive after the last step.
struct ParticleStep {
    READS(WindRecord) wind;
    READS(AttractorRecord) attractors;
    Carry carry;
    LaunchRecord launch;
    uvec3 births; ///< Where the bursts start and end, and where the rate's births end.
    vec3 gravity;
    vec3 eddy_offset;
    vec3 origin; ///< From the eye.
    float drag;
    float wind_share;
    float turbulence;
    float eddies_per_metre;
    uint attractor_count;
    uint collision;
    float bounce;
    float friction;
    uint padding;
};
ADDRESSABLE(ParticleStep, 8);

/// A particle's slot in its ring is its number's low bits.
struct MoveJob {
    READS(Particle) source;
    WRITES(Particle) particles; ///< The same ring, unless that has been replaced.
    READS(ParticleStep) steps;
    uint step_count;
    uint source_mask;
    uint mask;
    uint first;
    uint count;
    uint seed;
};
ADDRESSABLE(MoveJob, 8);

struct MoveParticlesParams {
    View view;
    VoxelScene voxels;
    READS(MoveJob) jobs;
    READS(uint) firsts; ///< Each job's first workgroup.
    uint job_count;
    SampledImage depth;
    float step_seconds;
};

struct KeyRecord {
    vec3 color;
    float at;
    vec3 emission;
    float size;
    float opacity;
};
ADDRESSABLE(KeyRecord, 4);

struct BookRecord {
    SampledImage colors; ///< Either may be 0.
    SampledImage normals;
    uvec2 grid;
    vec2 texels; ///< In one frame.
};

/// How one emitter's particles are drawn. See `ParticleLook`.
struct LookRecord {
    READS(Particle) particles;
    READS(KeyRecord) keys;
    Carry carry; ///< To the world about the eye.
    BookRecord book;
    vec3 grid_offset; ///< From there to its grid of smoke, in cells.
    float cells_per_metre;
    uint mask;
    uint first;
    uint count;
    uint seed;
    uint key_count;
    uint is_additive;
    uint first_light; ///< `unlit` if they scatter nothing.
    uint first_cell;
    float scale;
    float frame_rate; ///< Below 0 for once in a life.
    float size_variation;
    float brightness_variation;
    float tilt;
    float spin;
    float stretch;
    float softness;
    float relief;
    float anisotropy;
    float self_shadow;
    uint padding;
};
ADDRESSABLE(LookRecord, 8);
const uint unlit = ~0U;

/// All that are drawn. A particle's ID is its thread in a dispatch over them.
struct Crowd {
    READS(LookRecord) looks;
    READS(uint) firsts; ///< Each look's first workgroup.
    uint look_count;
    float seconds_ahead; ///< Of the last step.
};

/// A particle on the screen.
struct Sprite {
    vec2 center;
    vec2 across; ///< With `up`, from an offset in pixels to where it runs from -1 to 1.
    vec2 up;
    float z;
    float z_slope; ///< Toward its top.
    float inverse_softness;
    float opacity;
    uint emission;
    float frame;
    float level;        ///< Of its textures.
    float restlessness; ///< From 0 to 1: how little its picture is like the last frame's.
    uint look;
    uint light;
};
ADDRESSABLE(Sprite, 16);

/// Multiplies its emission, to bring the brightest within what `pack_light` holds.
const float emission_scale = 1.0F / 1024;

/// What a sprite scatters to the eye.
struct SpriteLight {
    uvec4 corners; ///< Of a rectangle of the picture.
    vec2 low;
    vec2 inverse_size;
    vec4 rightward; ///< The share that each channel gains where the normal leans that way.
    vec4 upward;
};
ADDRESSABLE(SpriteLight, 16);

struct ListSpritesParams {
    View view;
    Crowd crowd;
    WRITES(Queue) queue;
    WRITES(uint64_t) keys;
    WRITES(uint) are_sparks;
    WRITES(uint) smoke;
};

struct SortSpritesParams {
    READS(Queue) queue;
    READS(uint64_t) keys;
    WRITES(uint64_t) sorted;
    uint run; ///< The length of those that are sorted already.
};

/// Each column and row of tiles has a bit for each sprite, nearest first.
struct SpriteGrid {
    uvec2 tiles;
    uint words;
    uint padding;
};

struct LightSpritesParams {
    View view;
    LightingRecord lighting;
    Crowd crowd;
    SpriteGrid grid;
    READS(Queue) queue;
    READS(uint64_t) keys;
    READS(uint) smoke;
    WRITES(Sprite) sprites;
    WRITES(SpriteLight) lights;
    WRITES(uvec2) boxes; ///< The first and last pixel, in 16 bits each way.
    WRITES(uint) masks;
    SampledImage depth;
};

struct BlendSpritesParams {
    View view;
    LightingRecord lighting;
    SpriteGrid grid;
    READS(LookRecord) looks;
    READS(Queue) queue;
    READS(Sprite) sprites;
    READS(SpriteLight) lights;
    READS(uvec2) boxes;
    READS(uint) masks;
    READS(float) pre_exposure;
    SampledImage depth;
    SampledImage behind;
    StorageImage color; ///< The same image.
    /// The share of the pixel that is restless; the sprites' opacity; and the mean and deviation of their depth.
    StorageImage cover;
    float brightest;
};

/// Sums have 64 bits: all pixels' low words, three each, and then their high words.
struct SplatSparksParams {
    View view; ///< Of the frame, and then of the sums.
    LightingRecord lighting;
    Crowd crowd;
    READS(uint) are_sparks;
    WRITES(uint) sums;
    View target;
    SampledImage depth;
    SampledImage cover; ///< 0 if nothing can hide them.
    float units_per_nit;
};

struct AddSparksParams {
    READS(uint) sums;
    READS(float) pre_exposure;
    ivec2 size;
    ivec2 sums_size;
    SampledImage behind;
    StorageImage color;
    float nits_per_unit;
    float brightest;
};

SHARED_END

#endif
