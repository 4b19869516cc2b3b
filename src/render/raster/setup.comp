#version 460
// Clips each large triangle to the near plane and the guard band, and queues the tiles that it touches.

#include "render/raster/params.h"
PARAMS(SetupParams);

#include "render/common/queue.glsl"
#include "render/common/visibility.glsl"
#include "render/raster/edges.glsl"
#include "render/raster/screen.glsl"

layout(local_size_x = setups_per_group) in;

struct ClipCorner {
    vec4 clip;
    vec3 barycentrics;
};

/// The first and last pixel that the triangle may cover in the rows `top` to `bottom`.
ivec2 span_of_rows(ivec2 corners[3], ivec4 bounds, int top, int bottom) {
    vec2 span = vec2(1e9, -1e9);
    [[unroll]] for (int edge = 0; edge < 3; ++edge) {
        vec2 from = vec2(corners[edge]) / subpixels;
        vec2 to = vec2(corners[(edge + 1) % 3]) / subpixels;
        vec2 rows = vec2(max(min(from.y, to.y), top), min(max(from.y, to.y), bottom + 1));
        if (rows.x < rows.y) {
            vec2 crossings = from.x + (rows - from.y) * ((to.x - from.x) / (to.y - from.y));
            span = vec2(min(span.x, min(crossings.x, crossings.y)), max(span.y, max(crossings.x, crossings.y)));
        }
    }
    // Pixel centres lie half a pixel inside, which covers any rounding here.
    return ivec2(max(floor(span.x), bounds.x), min(floor(span.y), bounds.z));
}

uint tiles_in(ivec2 span) {
    return max(span.y - span.x + raster_tile_side, 0) / raster_tile_side;
}

/// Tiles start wherever the triangle does, so a small one needs just one.
void queue_tiles(uint triangle, ivec2 corners[3], ivec4 bounds) {
    uint count = 0;
    for (int top = bounds.y; top <= bounds.w; top += raster_tile_side) {
        count += tiles_in(span_of_rows(corners, bounds, top, top + raster_tile_side - 1));
    }
    uint slot = reserve(params.tile_queue, 0, count, params.tile_capacity, tiles_per_group);
    uint end = min(slot + count, params.tile_capacity);
    for (int top = bounds.y; top <= bounds.w; top += raster_tile_side) {
        ivec2 span = span_of_rows(corners, bounds, top, top + raster_tile_side - 1);
        for (int left = span.x; left <= span.y && slot < end; left += raster_tile_side) {
            params.tiles.at[slot++] = uvec2(triangle, left | top << 16);
        }
    }
}

void emit(uint id, uint view, ClipCorner a, ClipCorner b, ClipCorner c) {
    ivec2 corners[3] = {snap(view, a.clip), snap(view, b.clip), snap(view, c.clip)};
    ivec4 bounds = pixel_bounds(view, corners);
    if (is_empty(bounds) || doubled_area(corners[0], corners[1], corners[2]) == 0) {
        return;
    }
    uint slot = atomicAdd(params.triangle_queue.at[0].count, 1);
    if (slot >= params.triangle_capacity) {
        return;
    }
    vec3 ws = vec3(a.clip.w, b.clip.w, c.clip.w);
    params.triangles.at[slot] =
        ScreenTriangle(corners, pack_bounds(bounds), vec3(a.clip.z, b.clip.z, c.clip.z) / ws, id);
    if (IS_SET(params.weights)) {
        params.weights.at[slot] = mat3(a.barycentrics / ws.x, b.barycentrics / ws.y, c.barycentrics / ws.z);
    }
    queue_tiles(slot, corners, bounds);
}

/// Not negative on the side that is kept. Plane 0 is the near one.
float height_above(uint plane, vec2 limits, vec4 clip) {
    precise float height = clip.w - clip.z;
    if (plane > 0) {
        uint axis = plane % 2;
        height = limits[axis] * clip.w + (plane > 2 ? clip[axis] : -clip[axis]);
    }
    return height;
}

/// Always from the inside out, so that two triangles cut their shared edge at the same point.
ClipCorner cut(uint plane, ClipCorner inside, float inside_height, ClipCorner outside, float outside_height) {
    precise float share = inside_height / (inside_height - outside_height);
    precise vec4 clip = fma(outside.clip - inside.clip, vec4(share), inside.clip);
    // Rounding on an edge far longer than the near distance must not leave w at or below zero.
    clip.w = plane == 0 ? max(clip.w, clip.z) : clip.w;
    return ClipCorner(clip, mix(inside.barycentrics, outside.barycentrics, share));
}

/// Sutherland and Hodgman, "Reentrant Polygon Clipping".
void clip_and_emit(uint id, uint view, ClipCorner a, ClipCorner b, ClipCorner c) {
    const uint planes = 5;
    const uint most_corners = 3 + planes;
    ClipCorner polygon[most_corners];
    polygon[0] = a;
    polygon[1] = b;
    polygon[2] = c;
    uint count = 3;
    vec2 limits = guard_limits(view);
    for (uint plane = 0; plane < planes && count > 0; ++plane) {
        if (min(height_above(plane, limits, a.clip),
                min(height_above(plane, limits, b.clip), height_above(plane, limits, c.clip))) >= 0) {
            continue;
        }
        ClipCorner uncut[most_corners] = polygon;
        uint uncut_count = count;
        count = 0;
        for (uint index = 0; index < uncut_count; ++index) {
            ClipCorner from = uncut[index];
            ClipCorner to = uncut[(index + 1) % uncut_count];
            float from_height = height_above(plane, limits, from.clip);
            float to_height = height_above(plane, limits, to.clip);
            if (from_height >= 0 && count < most_corners) {
                polygon[count++] = from;
            }
            if ((from_height >= 0) != (to_height >= 0) && count < most_corners) {
                polygon[count++] = from_height >= 0 ? cut(plane, from, from_height, to, to_height)
                                                    : cut(plane, to, to_height, from, from_height);
            }
        }
    }
    for (uint index = 2; index < count; ++index) {
        emit(id, view, polygon[0], polygon[index - 1], polygon[index]);
    }
}

void main() {
    uint index = group_index() * setups_per_group + gl_LocalInvocationIndex;
    if (index >= min(params.large_queue.at[0].count, params.triangle_capacity)) {
        return;
    }
    uint id = params.large.at[index];
    uint view = view_of(candidate_of(id));
    Triangle triangle = load_triangle(id);
    ClipCorner a = ClipCorner(to_clip(view, corner_position(triangle, 0)), vec3(1, 0, 0));
    ClipCorner b = ClipCorner(to_clip(view, corner_position(triangle, 1)), vec3(0, 1, 0));
    ClipCorner c = ClipCorner(to_clip(view, corner_position(triangle, 2)), vec3(0, 0, 1));
    if (needs_clipping(view, a.clip) || needs_clipping(view, b.clip) || needs_clipping(view, c.clip)) {
        clip_and_emit(id, view, a, b, c);
    } else {
        emit(id, view, a, b, c);
    }
}
