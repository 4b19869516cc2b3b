// Exact edge functions with Vulkan's top-left fill rule: Pineda, "A Parallel Algorithm for Polygon
// Rasterization".
#ifndef GLOAM_RASTER_EDGES_GLSL
#define GLOAM_RASTER_EDGES_GLSL

#include "render/common/shared.h"

/// `Edges` hold for this many pixels to the right of their origin, and below it.
const int raster_tile_side = 64;

/// Twice the area of a, b and c; negative if they run anticlockwise on the screen.
int64_t doubled_area(ivec2 a, ivec2 b, ivec2 c) {
    return int64_t(b.x - a.x) * (c.y - a.y) - int64_t(b.y - a.y) * (c.x - a.x);
}

/// Component i is about the edge across from corner i.
struct Edges {
    ivec3 at_origin; ///< A pixel is inside if none is negative.
    ivec3 step_x;
    ivec3 step_y;
    vec3 remainder; ///< What rounding and clamping took from `at_origin`.
    float scale;    ///< From a value to the corner's barycentric weight.
};

/// The triangle must have an area.
Edges edges_at(ivec2 corners[3], ivec2 origin) {
    int64_t area = doubled_area(corners[0], corners[1], corners[2]);
    bool is_flipped = area < 0;
    Edges edges;
    edges.scale = 256 / abs(float(area));
    [[unroll]] for (int edge = 0; edge < 3; ++edge) {
        ivec2 from = corners[(edge + 1) % 3];
        ivec2 to = corners[(edge + 2) % 3];
        ivec2 inward = is_flipped ? ivec2(to.y - from.y, from.x - to.x) : ivec2(from.y - to.y, to.x - from.x);
        ivec2 offset = origin * 256 + 128 - from;
        int64_t exact = int64_t(inward.x) * offset.x + int64_t(inward.y) * offset.y;

        bool owns_edge = inward.x > 0 || inward.x == 0 && inward.y > 0;
        // Pixels are 256 subpixels apart, so the low 8 bits never change the sign.
        int64_t rounded = clamp((owns_edge ? exact : exact - 1) >> 8, -int64_t(1 << 30), int64_t(1 << 30));
        edges.at_origin[edge] = int(rounded);
        edges.step_x[edge] = inward.x;
        edges.step_y[edge] = inward.y;
        edges.remainder[edge] = float(exact - (rounded << 8)) / 256;
    }
    return edges;
}

bool is_covered(ivec3 values) {
    return (values.x | values.y | values.z) >= 0;
}

/// Where the two edges at most that bound the rows on each side cross them, in pixels from the origin.
struct Spans {
    vec4 in_first_row; ///< Two on the left, and two on the right.
    vec4 per_row;
};

Spans spans_of(Edges edges) {
    const float endless = 1e9;
    Spans spans = Spans(vec4(-endless, -endless, endless, endless), vec4(0));
    [[unroll]] for (int edge = 0; edge < 3; ++edge) {
        vec2 line = -vec2(edges.at_origin[edge], edges.step_y[edge]) / edges.step_x[edge];
        // Rounding would move a flatter edge by more than `span_in_row` allows for.
        bool is_steep = abs(line.y) < 64;
        if (is_steep && edges.step_x[edge] > 0) {
            spans.in_first_row.xy = vec2(line.x, spans.in_first_row.x);
            spans.per_row.xy = vec2(line.y, spans.per_row.x);
        } else if (is_steep) {
            spans.in_first_row.zw = vec2(line.x, spans.in_first_row.z);
            spans.per_row.zw = vec2(line.y, spans.per_row.z);
        }
    }
    return spans;
}

/// The first and last pixel that may be covered.
ivec2 span_in_row(Spans spans, int row, int width) {
    const float rounding = 0.01;
    vec4 crossings = spans.in_first_row + spans.per_row * row;
    return ivec2(ceil(max(max(crossings.x, crossings.y) - rounding, 0)),
                 floor(min(min(crossings.z, crossings.w) + rounding, width - 1)));
}

uvec2 pack_bounds(ivec4 bounds) {
    return uvec2(bounds.xz | bounds.yw << 16);
}

ivec2 unpack_pixel(uint bits) {
    return ivec2(bits & 0xFFFF, bits >> 16);
}

#endif
