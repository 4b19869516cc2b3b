// Where a pixel's ray meets its triangle, and how that point moves from one pixel to the next.
// Needs `params.view`, `params.scene` and `params.candidates`.
#ifndef GLOAM_COMMON_HIT_GLSL
#define GLOAM_COMMON_HIT_GLSL

#include "render/common/math.glsl"
#include "render/common/view.glsl"
#include "render/common/visibility.glsl"

struct Hit {
    vec3 barycentrics;
    vec3 per_x; ///< Their change over one pixel.
    vec3 per_y;
    mat3 gradients;   ///< A step in the world, times this, is their change.
    mat2x3 edges;     ///< From the first corner.
    vec3 face_normal; ///< On the camera's side.
    bool is_back;
};

/// The triangle alone, with the normal of its front.
Hit front_of(InstanceRecord instance, Corner corners[3]) {
    vec3 first = corners[0].vertex.position;
    Hit hit;
    // Subtracting before the transform keeps the digits of a small, distant triangle.
    hit.edges = instance.axes * mat2x3(corners[1].vertex.position - first, corners[2].vertex.position - first);
    vec3 area_normal = cross(hit.edges[0], hit.edges[1]);
    vec3 normal = normalize_or(area_normal, vec3(0, 1, 0));
    hit.face_normal = has_flag(instance, instance_is_mirrored) ? -normal : normal;
    hit.is_back = false;

    float inverse_area = 1 / max(dot(area_normal, normal), 1e-36);
    vec3 toward_second = cross(hit.edges[1], normal) * inverse_area;
    vec3 toward_third = cross(normal, hit.edges[0]) * inverse_area;
    hit.gradients = mat3(-toward_second - toward_third, toward_second, toward_third);
    return hit;
}

Hit find_hit(InstanceRecord instance, Corner corners[3], ivec2 pixel) {
    Hit hit = front_of(instance, corners);
    vec3 ray = view_ray(pixel);
    vec3 normal = hit.face_normal;
    float approach = dot(ray, normal);
    approach = abs(approach) < 1e-9 ? -1e-9 : approach;
    hit.is_back = approach > 0;
    hit.face_normal = hit.is_back ? -normal : normal;

    vec3 start = world_position(pixel, 0) - place_vertex(instance, params.scene.eye, corners[0].vertex.position);
    float z = -dot(start, normal) / approach;
    vec2 pixel_size = params.view.pixel_scale * (params.view.is_orthographic != 0 ? 1 : z);
    vec3 along_x = params.view.to_world[0] * pixel_size.x;
    vec3 along_y = params.view.to_world[1] * pixel_size.y;

    hit.per_x = (along_x - ray * (dot(along_x, normal) / approach)) * hit.gradients;
    hit.per_y = (along_y - ray * (dot(along_y, normal) / approach)) * hit.gradients;

    // Snapping can give a triangle a pixel whose ray just misses it.
    vec3 weights = clamp(vec3(1, 0, 0) + (start + ray * z) * hit.gradients, 1e-9, 1);
    hit.barycentrics = weights / (weights.x + weights.y + weights.z);
    return hit;
}

#endif
