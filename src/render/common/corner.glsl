// A mesh's vertex, after its material has moved it. Every pass gets its vertices here. A user's material
// brings HAS_VERTEX and HAS_COVERAGE with it. Needs `params.scene`.
#ifndef GLOAM_COMMON_CORNER_GLSL
#define GLOAM_COMMON_CORNER_GLSL

#include "render/common/math.glsl"
#include "render/common/records.glsl"
#include "render/common/sway.glsl"

/// In the instance's own space.
struct MaterialVertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec2 uv1;
    vec4 color;
};

struct Corner {
    MaterialVertex vertex;
    mat2x4 passed; ///< The material's varyings.
};

/// A point between corners, and the points one pixel along x and y.
struct Footprint {
    Corner corners[3];
};

/// Added to the clock that materials see.
float time_shift = 0;

#ifdef HAS_VERTEX
void run_vertex(InstanceRecord instance, inout Corner corner);
#endif
#ifdef HAS_COVERAGE
float run_coverage(InstanceRecord instance, Footprint footprint);
#endif

// These meshes store no vertices.
#if defined(TERRAIN)
#define GENERATED
#include "render/terrain/vertex.glsl"
#elif defined(GRASS)
#define GENERATED
#include "render/grass/vertex.glsl"
#endif

/// What `load_corner` takes, for one of a meshlet's vertices in one view.
uint vertex_in_view(MeshRecord mesh, Meshlet meshlet, uint corner, uint view) {
#ifdef GENERATED
    return generated_vertex(meshlet, corner, view);
#else
    return mesh_vertex(mesh, meshlet, corner);
#endif
}

/// The compiler leaves out the loads that a pass has no use for.
Corner load_corner(InstanceRecord instance, MeshRecord mesh, uint index) {
#ifdef GENERATED
    return generated_corner(instance, mesh, index);
#endif
    VertexAttributes attributes = mesh.attributes.at[index];
    Corner corner = Corner(MaterialVertex(mesh.positions.at[index], unpack_direction(attributes.normal), attributes.uv,
                                          attributes.uv, vec4(1)),
                           mat2x4(0));
    if (IS_SET(mesh.second_uvs)) {
        corner.vertex.uv1 = mesh.second_uvs.at[index];
    }
    if (IS_SET(mesh.colors)) {
        uvec2 bits = mesh.colors.at[index];
        corner.vertex.color = vec4(unpackUnorm2x16(bits.x), unpackUnorm2x16(bits.y));
    }
#ifdef HAS_VERTEX
    run_vertex(instance, corner);
#endif
    if (sways(instance)) {
        corner.vertex.position += sway_offset(instance, corner.vertex.position, time_shift);
    }
    return corner;
}

/// a + b * weight.
Corner add_corners(Corner a, Corner b, float weight) {
    return Corner(MaterialVertex(a.vertex.position + b.vertex.position * weight,
                                 a.vertex.normal + b.vertex.normal * weight, a.vertex.uv + b.vertex.uv * weight,
                                 a.vertex.uv1 + b.vertex.uv1 * weight, a.vertex.color + b.vertex.color * weight),
                  a.passed + b.passed * weight);
}

/// `base`, moved along the triangle's edges by the weights of its second and third corner.
Corner move_along(Corner base, Corner corners[3], vec2 weights) {
    return add_corners(add_corners(base, add_corners(corners[1], corners[0], -1), weights.x),
                       add_corners(corners[2], corners[0], -1), weights.y);
}

/// The arguments are barycentric weights, and their change over a pixel.
Footprint interpolate(Corner corners[3], vec3 weights, vec3 per_x, vec3 per_y) {
    Corner here = move_along(corners[0], corners, weights.yz);
    return Footprint(Corner[](here, move_along(here, corners, per_x.yz), move_along(here, corners, per_y.yz)));
}

/// The UV that a map reads, before its transform.
vec2 uv_of(Corner corner, uint binding) {
    return (binding & map_uses_second_uv) != 0 ? corner.vertex.uv1 : corner.vertex.uv;
}

/// Columns: where a map is read, and how that changes along x and y.
mat3x2 map_uv(MapRecord map, Footprint footprint) {
    vec2 here = uv_of(footprint.corners[0], map.binding);
    mat3x2 uv = mat2(map.along_u, map.along_v) * mat3x2(here, uv_of(footprint.corners[1], map.binding) - here,
                                                        uv_of(footprint.corners[2], map.binding) - here);
    return mat3x2(uv[0] + map.offset, uv[1], uv[2]);
}

/// `uv` is as `map_uv` gives it.
vec4 sample_filtered(uint binding, mat3x2 uv, uint shader_anisotropy) {
    if (shader_anisotropy == 0) {
        return textureGrad(MAP_SAMPLER(binding), uv[0], uv[1], uv[2]);
    }
    vec2 size = vec2(textureSize(MAP_TEXTURE(binding), 0));
    vec2 lengths = vec2(length(uv[1] * size), length(uv[2] * size));
    float longer = max(lengths.x, lengths.y);
    float width = max(max(min(lengths.x, lengths.y), longer / shader_anisotropy), 1);
    int count = clamp(int(longer / width + 0.5), 1, int(shader_anisotropy));
    vec2 along = lengths.x > lengths.y ? uv[1] : uv[2];
    vec4 sum = vec4(0);
    for (int tap = 0; tap < count; ++tap) {
        sum += textureLod(MAP_SAMPLER(binding), uv[0] + along * ((tap + 0.5) / count - 0.5), log2(width));
    }
    return sum / count;
}

/// The mipmap whose texels have a pixel's area: sharper at a slant than the usual choice.
float level_of_area(uint binding, mat3x2 uv) {
    vec2 size = vec2(textureSize(MAP_TEXTURE(binding), 0));
    return 0.5 * log2(max(abs(determinant(mat2(uv[1], uv[2]))) * size.x * size.y, 1));
}

/// Zero if it has no direction.
vec3 world_normal(InstanceRecord instance, vec3 normal) {
    return normalize_or(cofactors(instance.axes) * (has_flag(instance, instance_is_mirrored) ? -normal : normal),
                        vec3(0));
}

#endif
