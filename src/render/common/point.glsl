// A point on a mesh, and the reading of its material's maps there. Without TEXTURED there are no maps.
// Needs `params.footprint`, and what hit.glsl does.
#ifndef GLOAM_COMMON_POINT_GLSL
#define GLOAM_COMMON_POINT_GLSL

#include "render/common/hit.glsl"

struct Point {
    Triangle triangle;
    Hit hit;
    VertexAttributes corners[3];
    MaterialFactors material;
    /// Columns: the UV, and its change across the filter's footprint in x and in y.
    mat3x2 first_uv;
    mat3x2 second_uv;
    vec4 color;
    vec3 normal; ///< On the front of the surface.
};

mat3x2 corner_uvs(Triangle triangle, uint binding) {
    return mat3x2(vertex_uv(triangle.mesh, triangle.vertices.x, binding),
                  vertex_uv(triangle.mesh, triangle.vertices.y, binding),
                  vertex_uv(triangle.mesh, triangle.vertices.z, binding));
}

mat3x2 interpolate_uv(mat3x2 uvs, Hit hit) {
    mat2 edges = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
    return mat3x2(uvs[0] + edges * hit.barycentrics.yz, edges * hit.per_x.yz * params.footprint,
                  edges * hit.per_y.yz * params.footprint);
}

vec3 interpolate_direction(uint first, uint second, uint third, Hit hit) {
    return mat3(unpack_direction(first), unpack_direction(second), unpack_direction(third)) * hit.barycentrics;
}

vec3 smooth_normal(Triangle triangle, Hit hit, VertexAttributes corners[3]) {
    vec3 flat_normal = hit.is_back ? -hit.face_normal : hit.face_normal;
    if ((triangle.mesh.flags & mesh_has_normals) == 0) {
        return flat_normal;
    }
    vec3 normal = cofactors(triangle.instance.axes) *
                  interpolate_direction(corners[0].normal, corners[1].normal, corners[2].normal, hit);
    return normalize_or(has_flag(triangle.instance, instance_is_mirrored) ? -normal : normal, flat_normal);
}

/// Where a pixel shows the triangle `id`.
Point locate(uint id, ivec2 pixel) {
    Point point;
    point.triangle = load_triangle(id);
    point.hit = find_hit(point.triangle, pixel);
    point.material = params.scene.materials.at[point.triangle.instance.material].factors;
    MeshRecord mesh = point.triangle.mesh;
    uvec3 vertices = point.triangle.vertices;
    point.corners = VertexAttributes[](mesh.attributes.at[vertices.x], mesh.attributes.at[vertices.y],
                                       mesh.attributes.at[vertices.z]);
    point.normal = smooth_normal(point.triangle, point.hit, point.corners);

    point.first_uv = interpolate_uv(mat3x2(point.corners[0].uv, point.corners[1].uv, point.corners[2].uv), point.hit);
    point.second_uv = point.first_uv;
    if (IS_SET(mesh.second_uvs)) {
        point.second_uv = interpolate_uv(corner_uvs(point.triangle, map_uses_second_uv), point.hit);
    }
    point.color = vec4(1);
    if (IS_SET(mesh.colors)) {
        point.color =
            mat3x4(vertex_color(mesh, vertices.x), vertex_color(mesh, vertices.y), vertex_color(mesh, vertices.z)) *
            point.hit.barycentrics;
    }
    return point;
}

bool has_map(Point point, uint slot) {
#ifdef TEXTURED
    return (point.material.used_maps & 1U << slot) != 0;
#else
    return false;
#endif
}

MapRecord map_of(Point point, uint slot) {
    return params.scene.materials.at[point.triangle.instance.material].maps[slot];
}

/// White if there is no such map.
vec4 sample_map(Point point, uint slot) {
    if (!has_map(point, slot)) {
        return vec4(1);
    }
    MapRecord map = map_of(point, slot);
    mat3x2 uv = mat2(uv_transform(map)) * ((map.binding & map_uses_second_uv) != 0 ? point.second_uv : point.first_uv);
    return textureGrad(MAP_SAMPLER(map.binding), uv[0] + map.offset, uv[1], uv[2]);
}

/// Columns: along u, against v, and the normal. A mesh with no tangents takes them from this map's UVs.
mat3 tangent_frame(Point point, uint slot) {
    InstanceRecord instance = point.triangle.instance;
    vec3 normal = point.normal;
    vec3 tangent;
    bool is_flipped;
    if ((point.triangle.mesh.flags & mesh_has_tangents) != 0) {
        tangent = instance.axes * interpolate_direction(point.corners[0].tangent, point.corners[1].tangent,
                                                        point.corners[2].tangent, point.hit);
        is_flipped = ((point.corners[0].tangent & 1) != 0) != has_flag(instance, instance_is_mirrored);
    } else {
        mat3x2 uvs = corner_uvs(point.triangle, map_of(point, slot).binding);
        mat2 edges = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
        float uv_area = determinant(edges);
        tangent = point.hit.edges * vec2(edges[1].y, -edges[0].y) * sign(uv_area);
        is_flipped = (uv_area > 0) == (dot(cross(point.hit.edges[0], point.hit.edges[1]), normal) > 0);
    }
    tangent = normalize_or(tangent - normal * dot(tangent, normal), vec3(0));
    return mat3(tangent, is_flipped ? cross(tangent, normal) : cross(normal, tangent), normal);
}

/// On the side that is seen.
vec3 mapped_normal(Point point, uint slot, float scale) {
    vec3 normal = point.normal;
    if (has_map(point, slot)) {
        vec3 bent = (sample_map(point, slot).xyz * 2 - 1) * vec3(scale, scale, 1);
        normal = normalize_or(tangent_frame(point, slot) * bent, normal);
    }
    return point.hit.is_back && has_flag(point.triangle.instance, instance_is_two_sided) ? -normal : normal;
}

#endif
