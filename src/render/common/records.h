// The scene as the GPU holds it.
#ifndef GLOAM_COMMON_RECORDS_H
#define GLOAM_COMMON_RECORDS_H

#include "render/common/shared.h"
#include "render/common/wind.h"

SHARED_BEGIN

/// A position too fine for one float, as the sum of two.
struct SplitPosition {
    vec3 high;
    vec3 low;
};

/// See `MeshletRange`.
struct Meshlet {
    vec4 sphere;
    vec4 cone;
    uint first_vertex;
    uint first_triangle;
    uint vertex_count;
    uint triangle_count;
};
ADDRESSABLE(Meshlet, 16);

/// See `LevelRange`.
struct Level {
    uint first_meshlet;
    uint meshlet_count;
    float error;
    float distance;
};
ADDRESSABLE(Level, 16);

/// See `detail::Surfel`.
struct Surfel {
    vec3 center;
    uint triangle;
    vec3 half_size;
    uint weights;
    uint normal;
    float height;
    float half_thickness;
    float width;
};
ADDRESSABLE(Surfel, 16);

struct VertexAttributes {
    uint normal;  ///< A packed direction.
    uint tangent; ///< Likewise; the lowest bit turns the bitangent round.
    vec2 uv;
};
ADDRESSABLE(VertexAttributes, 16);

const uint mesh_has_normals = 1;
const uint mesh_has_tangents = 2;

struct MeshRecord {
    vec4 sphere;
    READS(Level) levels;
    READS(Meshlet) meshlets;
    READS(uint) meshlet_vertices;
    READS(uint) meshlet_triangles;
    READS(vec3) positions;
    READS(VertexAttributes) attributes;
    READS(vec2) second_uvs; ///< May be unset.
    READS(uvec2) colors;    ///< Four 16-bit fractions. May be unset.
    uint level_count;
    uint meshlet_count; ///< Of all levels.
    uint full_meshlet_count;
    uint flags;
    float joint_stretch;    ///< The most by which its skin enlarges it.
    uint stamp_level_count; ///< They follow the others, as the runs of its surfels follow its meshlets.
    READS(Surfel) surfels;
};
ADDRESSABLE(MeshRecord, 16);

// A map's binding is 0, or a texture's index with these above it.
const uint map_sampler_shift = 16;
const uint map_uses_second_uv = 0x80000000U;

struct MapRecord {
    vec2 along_u; ///< Where the transform takes a step in u.
    vec2 along_v;
    vec2 offset;
    uint binding;
    uint padding;
};

// In the order of `map_slots`.
const uint base_color_map = 0;
const uint metallic_roughness_map = 1;
const uint specular_map = 2;
const uint specular_color_map = 3;
const uint emission_map = 4;
const uint normal_map = 5;
const uint occlusion_map = 6;
const uint clearcoat_map = 7;
const uint clearcoat_roughness_map = 8;
const uint clearcoat_normal_map = 9;
const uint anisotropy_map = 10;
const uint sheen_color_map = 11;
const uint sheen_roughness_map = 12;
const uint transmission_map = 13;
const uint thickness_map = 14;
const uint lightmap = 15;
const uint height_map = 16;
const uint map_count = 17;

const uint material_is_unlit = 1;
const uint material_masks = 2;
const uint material_blends = 4;
const uint material_refracts = 8;

/// See `MaterialData`.
struct MaterialFactors {
    vec4 base_color;
    vec3 emission;
    float metallic;
    vec3 reflectance;
    float specular;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    uint used_maps; ///< A bit for each.
    uint flags;
    // The rasterisers' alpha test. For a surface that is not opaque, it decides only the shadow.
    float cutout_alpha;
    float cutout_cutoff;

    vec3 sheen_color;
    float sheen_roughness;
    vec3 subsurface_color;
    float subsurface;
    vec3 absorption; ///< For each metre.
    float transmission;
    vec2 anisotropy_turn; ///< Cosine and sine.
    float anisotropy;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    float thickness;
    float ior;
    float lightmap_luminance;
    float height_scale;
    float reach; ///< How far its shader may move a vertex.
    float sway;  ///< In radians.
    float flutter;
    ARRAY(uint, 3) padding;
};

struct MaterialRecord {
    MaterialFactors factors;
    ARRAY(MapRecord, map_count) maps;
    READS(uvec4) parameters; ///< Of its shader.
    uvec2 padding;
};
ADDRESSABLE(MaterialRecord, 16);

const uint instance_is_mirrored = 1;
const uint instance_is_two_sided = 2;
const uint instance_casts_shadows = 4;
const uint instance_is_solid = 8; ///< Closed and opaque: its back faces add nothing to a shadow.
const uint instance_is_see_through = 16;
const uint instance_is_displaced = 32;
const uint instance_sways = 64;
const uint instance_is_foliage = 128; ///< A translucent cut-out, which voxels must not make solid.
const uint instance_bin_shift = 8;
/// Instances are sorted into bins by their material's shader.
const uint max_bins = 256;

struct InstanceRecord {
    mat3 axes;
    SplitPosition position;
    float stretch; ///< No length grows by more than this.
    READS(MeshRecord) mesh;
    uint material;
    uint flags;
    vec4 values;
};
ADDRESSABLE(InstanceRecord, 16);

/// Where an instance was a frame ago.
struct PastInstance {
    mat3 axes;
    SplitPosition position;
    uint padding;
    READS(vec3) positions;
};
ADDRESSABLE(PastInstance, 8);

struct InstanceRange {
    uint first;
    uint count;
};

/// The wind in which a material sways as far as it says, in m/s, and the most multiples of that which move it farther.
const float sway_wind = 10;
const float most_sway = 2;
/// All rhythms of swaying repeat after this many seconds.
const float sway_period = 256;

/// What the passes that draw meshes read.
struct SceneRecord {
    READS(InstanceRecord) instances;
    READS(MaterialRecord) materials;
    SplitPosition eye;
    vec3 ahead;
    float unlit_luminance; ///< Of white.
    float time;
    uint shader_anisotropy; ///< The most samples that shaders must take for the samplers; 0 if none.
    READS(WindRecord) wind; ///< Around the eye.
    float sway_limit;       ///< No gust counts as more multiples of `sway_wind`; 0 leaves plants at rest.
    float sway_time;        ///< Within `sway_period`.
};

/// Farther than anything, but its square is still a float.
const float endless_range = 1e18F;

/// A point or spot light.
struct LightRecord {
    SplitPosition position;
    vec3 intensity;
    float range; ///< 0 if it has none.
    vec3 direction;
    float cos_outer; ///< -1 for a point light.
    vec2 cone;       ///< cosine * x + y is the ramp between the cone's angles.
};
ADDRESSABLE(LightRecord, 16);

SHARED_END

#endif
