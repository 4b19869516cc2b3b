// Evaluates the standard material at a hit. Without TEXTURED it has no maps.
#ifndef GLOAM_RESOLVE_MATERIAL_GLSL
#define GLOAM_RESOLVE_MATERIAL_GLSL

#include "render/common/gbuffer.glsl"
#include "render/resolve/hit.glsl"

mat3x2 corner_uvs(Triangle triangle, uint map) {
    return mat3x2(vertex_uv(triangle.mesh, triangle.vertices.x, map),
                  vertex_uv(triangle.mesh, triangle.vertices.y, map),
                  vertex_uv(triangle.mesh, triangle.vertices.z, map));
}

/// Columns: the UV, and its change across the filter's footprint in x and in y.
mat3x2 interpolate_uv(mat3x2 uvs, Hit hit) {
    mat2 edges = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
    return mat3x2(uvs[0] + edges * hit.barycentrics.yz, edges * hit.per_x.yz * params.footprint,
                  edges * hit.per_y.yz * params.footprint);
}

struct Uvs {
    mat3x2 first;
    mat3x2 second;
};

/// White if there is no map.
vec4 sample_map(uint map, Uvs uvs) {
#ifdef TEXTURED
    if (map != 0) {
        mat3x2 uv = (map & map_uses_second_uv) != 0 ? uvs.second : uvs.first;
        return textureGrad(MAP_SAMPLER(map), uv[0], uv[1], uv[2]);
    }
#endif
    return vec4(1);
}

/// On the front of the surface.
vec3 smooth_normal(Triangle triangle, Hit hit, VertexAttributes corners[3]) {
    vec3 flat_normal = hit.is_back ? -hit.face_normal : hit.face_normal;
    if ((triangle.mesh.flags & mesh_has_normals) == 0) {
        return flat_normal;
    }
    vec3 own = mat3(unpack_direction(corners[0].normal), unpack_direction(corners[1].normal),
                    unpack_direction(corners[2].normal)) *
               hit.barycentrics;
    // The cofactors are the inverse transpose up to scale, and exist for a flattened instance too.
    mat3 axes = triangle.instance.axes;
    vec3 normal = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * own;
    return normalize_or(has_flag(triangle.instance, instance_is_mirrored) ? -normal : normal, flat_normal);
}

/// Columns: along the map's u, up the map, and the normal.
mat3 tangent_frame(Triangle triangle, Hit hit, VertexAttributes corners[3], vec3 normal, uint map) {
    vec3 tangent;
    bool is_flipped;
    if ((triangle.mesh.flags & mesh_has_tangents) != 0) {
        tangent =
            triangle.instance.axes * (mat3(unpack_direction(corners[0].tangent), unpack_direction(corners[1].tangent),
                                           unpack_direction(corners[2].tangent)) *
                                      hit.barycentrics);
        is_flipped = ((corners[0].tangent & 1) != 0) != has_flag(triangle.instance, instance_is_mirrored);
    } else {
        mat3x2 uvs = corner_uvs(triangle, map);
        mat2 edges = mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
        float uv_area = determinant(edges);
        tangent = hit.edges * vec2(edges[1].y, -edges[0].y) * sign(uv_area);
        is_flipped = (uv_area > 0) == (dot(cross(hit.edges[0], hit.edges[1]), normal) > 0);
    }
    tangent = normalize_or(tangent - normal * dot(tangent, normal), vec3(0));
    return mat3(tangent, is_flipped ? cross(tangent, normal) : cross(normal, tangent), normal);
}

Surface evaluate_material(Triangle triangle, Hit hit) {
    MaterialRecord material = params.scene.materials.at[triangle.instance.material];
    MeshRecord mesh = triangle.mesh;
    uvec3 vertices = triangle.vertices;
    VertexAttributes corners[3] = {mesh.attributes.at[vertices.x], mesh.attributes.at[vertices.y],
                                   mesh.attributes.at[vertices.z]};
    Uvs uvs;
    uvs.first = interpolate_uv(mat3x2(corners[0].uv, corners[1].uv, corners[2].uv), hit);
    uvs.second = uvs.first;
    vec3 normal = smooth_normal(triangle, hit, corners);
#ifdef TEXTURED
    if (IS_SET(mesh.second_uvs)) {
        uvs.second = interpolate_uv(corner_uvs(triangle, map_uses_second_uv), hit);
    }
    if (material.normal_map != 0) {
        vec3 bent = (sample_map(material.normal_map, uvs).xyz * 2 - 1) * vec3(vec2(material.normal_scale), 1);
        normal = normalize_or(tangent_frame(triangle, hit, corners, normal, material.normal_map) * bent, normal);
    }
#endif
    vec3 tint = vec3(1);
    if (IS_SET(mesh.colors)) {
        tint = mat3(vertex_color(mesh, vertices.x).rgb, vertex_color(mesh, vertices.y).rgb,
                    vertex_color(mesh, vertices.z).rgb) *
               hit.barycentrics;
    }
    vec4 metallic_roughness = sample_map(material.metallic_roughness_map, uvs);
    const float glass_reflectance = 0.04;

    Surface surface;
    surface.base_color = material.base_color.rgb * tint * sample_map(material.base_color_map, uvs).rgb;
    surface.normal = hit.is_back && has_flag(triangle.instance, instance_is_two_sided) ? -normal : normal;
    surface.face_normal = hit.face_normal;
    surface.reflectance =
        glass_reflectance * material.specular_color * sample_map(material.specular_color_map, uvs).rgb;
    surface.emission = material.emission * sample_map(material.emission_map, uvs).rgb;
    surface.roughness = material.roughness * metallic_roughness.g;
    surface.metallic = material.metallic * metallic_roughness.b;
    surface.occlusion = mix(1, sample_map(material.occlusion_map, uvs).r, material.occlusion_strength);
    surface.specular = material.specular * sample_map(material.specular_map, uvs).a;
    return surface;
}

#endif
