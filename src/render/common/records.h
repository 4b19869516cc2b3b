// The scene as the GPU holds it.
#ifndef GLOAM_COMMON_RECORDS_H
#define GLOAM_COMMON_RECORDS_H

#include "render/common/shared.h"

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
    READS(Meshlet) meshlets;
    READS(uint) meshlet_vertices;
    READS(uint) meshlet_triangles;
    READS(vec3) positions;
    READS(VertexAttributes) attributes;
    READS(vec2) second_uvs; ///< May be unset.
    READS(uvec2) colors;    ///< Four 16-bit fractions. May be unset.
    uint meshlet_count;
    uint flags;
};
ADDRESSABLE(MeshRecord, 16);

// A material's map is 0, or a texture's index with these above it.
const uint map_sampler_shift = 16;
const uint map_uses_second_uv = 0x80000000U;

struct MaterialRecord {
    vec4 base_color;
    vec3 emission;
    float metallic;
    vec3 specular_color;
    float specular;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    uint base_color_map;
    uint metallic_roughness_map;
    uint specular_map;
    uint specular_color_map;
    uint emission_map;
    uint normal_map;
    uint occlusion_map;
    uint padding;
};
ADDRESSABLE(MaterialRecord, 16);

const uint instance_is_mirrored = 1;
const uint instance_is_two_sided = 2;
const uint instance_casts_shadows = 4;
const uint instance_is_solid = 8; ///< Closed and opaque: its back faces add nothing to a shadow.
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
};
ADDRESSABLE(InstanceRecord, 16);

/// What the passes that draw meshes read.
struct SceneRecord {
    READS(InstanceRecord) instances;
    READS(MaterialRecord) materials;
    SplitPosition eye;
};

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
