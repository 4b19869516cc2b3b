// A point on a mesh, and the reading of its material's maps there. Without TEXTURED there are no maps.
// Needs `params.footprint`, and what hit.glsl does.
#ifndef GLOAM_COMMON_POINT_GLSL
#define GLOAM_COMMON_POINT_GLSL

#include "render/common/hit.glsl"

struct Point {
    Triangle triangle;
    Corner corners[3];
    Hit hit;
    Footprint footprint;
    MaterialFactors material;
    vec3 normal;  ///< On the front of the surface.
    float relief; ///< How far below the triangle its height map puts it.
};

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
    return sample_filtered(map.binding, map_uv(map, point.footprint), params.scene.shader_anisotropy);
}

mat2 uv_edges(Point point, uint binding) {
    vec2 first = uv_of(point.corners[0], binding);
    return mat2(uv_of(point.corners[1], binding) - first, uv_of(point.corners[2], binding) - first);
}

#ifdef LAYERED
/// Follows the ray down to the height map: Dummer, "Cone Step Mapping". Returns the share of the full depth.
float find_relief(MapRecord map, mat3x2 uv, vec2 uv_per_depth) {
    const int most_steps = 48;
    const float least_step = 1.0 / 48; // cones close in on a wall for ever
    float level = level_of_area(map.binding, uv);
    float spread = largest(vec3(abs(uv_per_depth), 0));
    // The ray's depth and its clearance, at the last two steps.
    vec2 texel = textureLod(MAP_SAMPLER(map.binding), uv[0], level).rg;
    vec2 here = vec2(0, 1 - texel.r);
    vec2 before = here;
    for (int steps = 0; steps < most_steps && here.y > 0; ++steps) {
        before = here;
        float cone = square(texel.g);
        here.x += max(here.y * cone / max(cone + spread, 1e-9), least_step);
        texel = textureLod(MAP_SAMPLER(map.binding), uv[0] + uv_per_depth * here.x, level).rg;
        here.y = 1 - texel.r - here.x;
    }
    return saturate(mix(before.x, here.x, saturate(before.y / max(before.y - here.y, 1e-9))));
}

void apply_parallax(inout Point point, ivec2 pixel) {
    const float min_cosine = 0.1;
    vec3 ray = normalize(view_ray(pixel));
    vec3 across = ray - point.normal * dot(ray, point.normal);
    vec3 shift = across * (point.material.height_scale / max(abs(dot(ray, point.normal)), min_cosine));
    vec2 weights = (shift * point.hit.gradients).yz;

    MapRecord map = map_of(point, height_map);
    float share = find_relief(map, map_uv(map, point.footprint),
                              mat2(map.along_u, map.along_v) * (uv_edges(point, map.binding) * weights));
    point.relief = share * point.material.height_scale;
    [[unroll]] for (int take = 0; take < 3; ++take) {
        point.footprint.corners[take].vertex.uv += uv_edges(point, 0) * weights * share;
        point.footprint.corners[take].vertex.uv1 += uv_edges(point, map_uses_second_uv) * weights * share;
    }
}
#endif

#if defined(GENERATED) && defined(GLOAM_COMMON_MATERIAL_GLSL)
void prepare_generated(inout Point point);
#endif

Point point_on(Triangle triangle, Corner corners[3], Hit hit) {
    Point point;
    InstanceRecord instance = triangle.instance;
    point.triangle = triangle;
    point.corners = corners;
    point.hit = hit;
    point.footprint = interpolate(point.corners, point.hit.barycentrics, point.hit.per_x * params.footprint,
                                  point.hit.per_y * params.footprint);
    point.material = params.scene.materials.at[instance.material].factors;

    point.normal = world_normal(instance, point.footprint.corners[0].vertex.normal);
    if ((point.triangle.mesh.flags & mesh_has_normals) == 0 || point.normal == vec3(0)) {
        point.normal = point.hit.is_back ? -point.hit.face_normal : point.hit.face_normal;
    }
    point.relief = 0;
#if defined(GENERATED) && defined(GLOAM_COMMON_MATERIAL_GLSL)
    prepare_generated(point);
#endif
    return point;
}

/// Where a pixel shows the triangle `id`.
Point locate(uint id, ivec2 pixel) {
    Triangle triangle = load_triangle(id);
    Corner corners[3] = corners_of(triangle);
    Point point = point_on(triangle, corners, find_hit(triangle.instance, corners, pixel));
#ifdef LAYERED
    if (has_map(point, height_map)) {
        apply_parallax(point, pixel);
    }
#endif
    return point;
}

/// Columns: along u, against v, and the normal. A mesh with no tangents takes them from this map's UVs.
mat3 tangent_frame(Point point, uint slot) {
    InstanceRecord instance = point.triangle.instance;
    vec3 normal = point.normal;
    vec3 tangent;
    bool is_flipped;
    if ((point.triangle.mesh.flags & mesh_has_tangents) != 0) {
        READS(VertexAttributes) attributes = point.triangle.mesh.attributes;
        uvec3 at = point.triangle.vertices;
        uvec3 bits = uvec3(attributes.at[at.x].tangent, attributes.at[at.y].tangent, attributes.at[at.z].tangent);
        tangent = instance.axes * (mat3(unpack_direction(bits.x), unpack_direction(bits.y), unpack_direction(bits.z)) *
                                   point.hit.barycentrics);
        is_flipped = ((bits.x & 1) != 0) != has_flag(instance, instance_is_mirrored);
    } else {
        mat2 edges = uv_edges(point, map_of(point, slot).binding);
        float uv_area = determinant(edges);
        tangent = point.hit.edges * vec2(edges[1].y, -edges[0].y) * sign(uv_area);
        is_flipped = (uv_area > 0) == (dot(cross(point.hit.edges[0], point.hit.edges[1]), normal) > 0);
    }
    tangent = normalize_or(tangent - normal * dot(tangent, normal), vec3(0));
    return mat3(tangent, is_flipped ? cross(tangent, normal) : cross(normal, tangent), normal);
}

bool shows_back(Point point) {
    return point.hit.is_back && has_flag(point.triangle.instance, instance_is_two_sided);
}

/// How far the planes that touch the corners' normals rise over the point, on the side that is seen.
float bulge_at(Point point) {
    if ((point.triangle.mesh.flags & mesh_has_normals) == 0) {
        return 0;
    }
    vec3 here = point.footprint.corners[0].vertex.position;
    vec3 rises;
    [[unroll]] for (int corner = 0; corner < 3; ++corner) {
        MaterialVertex vertex = point.corners[corner].vertex;
        rises[corner] = dot(vertex.position - here, vertex.normal);
    }
    float rise =
        dot(max(point.hit.is_back ? -rises : rises, 0), point.hit.barycentrics) * point.triangle.instance.stretch;
    // Normals that are bent round a sharp edge describe no real curve.
    mat2x3 edges = point.hit.edges;
    return min(rise, 0.25 * min(min(length(edges[0]), length(edges[1])), distance(edges[0], edges[1])));
}

/// On the side that is seen.
vec3 mapped_normal(Point point, uint slot, float scale) {
    vec3 normal = point.normal;
    if (has_map(point, slot)) {
        vec3 bent = (sample_map(point, slot).xyz * 2 - 1) * vec3(scale, scale, 1);
        normal = normalize_or(tangent_frame(point, slot) * bent, normal);
    }
    return shows_back(point) ? -normal : normal;
}

#endif
