// Where a particle's move meets the scene: by the picture's depth where that shows it, and otherwise by the voxels.
#ifndef GLOAM_PARTICLES_COLLIDE_GLSL
#define GLOAM_PARTICLES_COLLIDE_GLSL

#define VOXELS params.voxels

#include "render/common/voxels.glsl"
#include "render/particles/screen.glsl"
#include "render/particles/surfaces.glsl"

struct Contact {
    vec3 position; ///< Just clear of the surface.
    vec3 normal;
    float share; ///< Of the move.
};

/// False if the position is out of view.
bool find_pixel(vec3 position, out ivec2 pixel, out float z) {
    vec3 ahead = position * params.view.to_world;
    vec2 point = point_in(params.view, ahead);
    z = ahead.z;
    pixel = ivec2(clamp(point, vec2(1), vec2(params.view.size - 2)));
    return z > linear_depth(1) && z < linear_depth(0) && distance(point, vec2(pixel) + 0.5) < 1;
}

/// To the neighbour on whichever side continues the surface.
vec3 tangent_at(ivec2 pixel, float z, ivec2 step) {
    vec2 sides = vec2(surface_z(pixel - step), surface_z(pixel + step));
    vec2 bends =
        abs(vec2(surface_z(pixel - 2 * step), surface_z(pixel + 2 * step)) - 2 * sides + z) + 0.1 * abs(sides - z);
    return bends.x < bends.y ? world_position(pixel, z) - world_position(pixel - step, sides.x)
                             : world_position(pixel + step, sides.y) - world_position(pixel, z);
}

/// Whether the move crosses the plane of this pixel's surface, at a place where the picture shows that plane.
bool meets_pixel(ivec2 pixel, vec3 from, vec3 to, out Contact contact) {
    float z = surface_z(pixel);
    vec3 normal = normalize_or(cross(tangent_at(pixel, z, ivec2(0, 1)), tangent_at(pixel, z, ivec2(1, 0))), vec3(0));
    vec3 point = world_position(pixel, z);
    vec2 heights = vec2(dot(from - point, normal), dot(to - point, normal));
    float width = pixel_width(params.view, z);
    if (!(heights.y < min(heights.x, 0) && heights.x > -2 * width)) {
        return false;
    }
    float share = saturate(heights.x / (heights.x - heights.y));
    contact = Contact(mix(from, to, share) + normal * (0.02 * width - min(heights.x, 0)), normal, share);
    ivec2 there;
    return find_pixel(contact.position, there, z) &&
           abs(dot(world_position(there, surface_z(there)) - point, normal)) < 2 * width + 0.1 * distance(from, to);
}

/// Away from the occupied cells around a place.
vec3 normal_among_cells(uint cascade, vec3 position) {
    vec3 sum = vec3(0);
    for (int index = 0; index < 27; ++index) {
        vec3 way = vec3(index % 3, index / 3 % 3, index / 9) - 1;
        sum -= is_occupied(cascade, position + way * (VOXELS.cascades[cascade].voxel / 4)) ? way : vec3(0);
    }
    return sum;
}

bool meets_voxels(vec3 from, vec3 to, bool has_touched, out Contact contact) {
    uint cascade = cascade_at(from);
    float reach = distance(from, to);
    if (cascade >= VOXELS.cascade_count || reach == 0) {
        return false;
    }
    vec3 direction = (to - from) / reach;
    if (is_occupied(cascade, from)) {
        // Cells are thicker than surfaces. What has landed stays there, and what was born there may leave.
        contact = Contact(from, -direction, 1);
        return has_touched;
    }
    VoxelHit hit = trace_voxels(cascade, from, direction, reach);
    if (!hit.is_blocked) {
        return false;
    }
    float cell = VOXELS.cascades[cascade].voxel / 4;
    vec3 position = from + direction * max(hit.distance - 0.02 * cell, 0);
    vec3 normal = normalize_or(normal_among_cells(cascade, position), -direction);
    contact = Contact(position, dot(normal, direction) < 0 ? normal : -direction, hit.distance / reach);
    return true;
}

/// Positions are relative to the eye.
bool meets_scene(vec3 from, vec3 to, bool has_touched, out Contact contact) {
    // A fast particle is looked for along its way, as it may come out again behind what it hits.
    const float longest_stride = 0.125;
    int looks = clamp(int(distance(from, to) / longest_stride), 0, 15) + 1;
    bool is_seen = true;
    for (int look = 1; look <= looks; ++look) {
        ivec2 pixel;
        float z;
        bool is_in_view = find_pixel(mix(from, to, float(look) / looks), pixel, z);
        // Within a pixel, a slanted surface lies nearer and farther than its depth says.
        float behind = z - surface_z(pixel);
        if (is_in_view && behind > -8 * pixel_width(params.view, z) && meets_pixel(pixel, from, to, contact)) {
            return true;
        }
        is_seen = is_seen && is_in_view && behind < 8 * pixel_width(params.view, z);
    }
    return !is_seen && VOXELS.cascade_count > 0 && meets_voxels(from, to, has_touched, contact);
}

#endif
